! See select_once.c.
program select_once
    use, intrinsic :: iso_fortran_env
    use sasbayes
    use sasbayes_io
    implicit none
    character(len=4096) :: path, expression, third
    type(sasbayes_file) :: file
    type(sasbayes_curve) :: curve
    type(sasbayes_models) :: models
    type(sasbayes_settings) :: settings
    type(sasbayes_result) :: result
    character(:), allocatable :: json
    integer(int64) :: start, finish, rate
    integer :: timings, round

    call get_command_argument(1, path)
    call get_command_argument(2, expression)
    call get_command_argument(3, third)
    read (third, '(i9)') timings
    call file%read(path)
    call file%curve(curve)
    call settings%create()
    call settings%set_seed(-3_int64)
    call models%create()
    call models%add(expression)
    call sasbayes_select(curve, result, models, settings=settings)
    call result%to_json('', json)
    print '(a)', json
    do round = 1, timings
        call system_clock(start, rate)
        call sasbayes_select(curve, result, models, settings=settings)
        call system_clock(finish)
        write (error_unit, '(f12.6)') real(finish - start, real64)/rate
    end do
end program
