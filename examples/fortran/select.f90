! How many populations of spheres does a curve show?
!
!     gfortran $(pkg-config --variable=fortran_sources sasbayes_io) examples/fortran/select.f90 \
!         $(pkg-config --libs sasbayes_io) && ./a.out
program select_spheres
    use sasbayes
    use sasbayes_io
    implicit none
    type(sasbayes_file) :: file
    type(sasbayes_curve) :: curve
    type(sasbayes_models) :: models
    type(sasbayes_result) :: result
    character(:), allocatable :: table, model
    integer :: best

    ! Without stat=, a failure ends the program with its message.
    call file%read('examples/two_populations.dat')
    call file%curve(curve)
    call models%create()
    call models%add('1..3*sphere')
    call sasbayes_select(curve, result, models)

    call result%summary(table)
    call result%get('best', best)
    call result%candidate(best, model)
    print '(a, /, 2a)', table, 'Most probable: ', model

    call result%destroy()
    call models%destroy()
    call curve%destroy()
    call file%destroy()
end program
