! Takes the place of the library's function, as if that were of the next major version.
integer(c_int) function next_version(major, minor, patch) bind(c, name='sasbayes_version')
    use, intrinsic :: iso_c_binding
    integer(c_int), intent(out) :: major, minor, patch
    major = 2
    minor = 0
    patch = 0
    next_version = 0
end function

! Without stat, the refusal ends the program with its message.
program other_version
    use sasbayes
    type(sasbayes_models) :: models
    call models%create()
end program
