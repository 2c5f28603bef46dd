! Assertions, and the curve and callbacks that the tests share.
module checks
    use, intrinsic :: iso_fortran_env, only: int64, real64
    use sasbayes
    implicit none

    integer, parameter :: points = 60
    integer :: stat, progress_calls = 0
    character(len=300) :: errmsg = ''

contains

    subroutine check(condition, claim)
        logical, intent(in) :: condition
        character(*), intent(in) :: claim
        if (.not. condition) error stop 'not true: '//claim//' (errmsg: '//trim(errmsg)//')'
    end subroutine

    subroutine check_refused(status, words)
        integer, intent(in) :: status
        character(*), intent(in) :: words
        call check(stat == status .and. index(errmsg, words) > 0, 'refused with "'//words//'"')
        errmsg = ''
    end subroutine

    logical function same_bits(one, other)
        real(real64), intent(in) :: one(:), other(:)
        same_bits = size(one) == size(other)
        if (same_bits) same_bits = all(transfer(one, [0_int64]) == transfer(other, [0_int64]))
    end function

    function q_values() result(q)
        real(real64) :: q(points)
        integer :: i
        q = [(0.003d0*i, i=1, points)]
    end function

    subroutine create_models(models, expression)
        type(sasbayes_models), intent(inout) :: models
        character(*), intent(in) :: expression
        call models%create()
        call models%add(expression)
    end subroutine

    ! Counts from spheres of 50 A.
    subroutine simulate_spheres(curve, values)
        type(sasbayes_curve), intent(inout) :: curve
        type(sasbayes_priors), intent(inout) :: values
        type(sasbayes_models) :: sample
        call curve%create_counts(q_values(), 0*q_values())
        call curve%set_q_unit(sasbayes_q_per_angstrom)
        call create_models(sample, 'sphere')
        call values%create()
        call values%fix('radius', 50d0)
        call values%fix('scale', 100d0)
        call values%fix('background', 5d0)
        call sasbayes_simulate((curve), sample, sasbayes_noise_poisson, 1_int64, curve, values)
        call sample%destroy()
    end subroutine

    subroutine guinier(q, parameters, intensity, cause)
        real(real64), intent(in) :: q(:), parameters(:)
        real(real64), intent(out) :: intensity(:)
        character(*), intent(inout) :: cause
        intensity = exp(-(q*parameters(1))**2/3)
        if (parameters(1) > 1000) cause = 'rg is out of my range'
    end subroutine

    logical function cancel_at_once(fraction)
        real(real64), intent(in) :: fraction
        progress_calls = progress_calls + 1
        cancel_at_once = fraction >= 0
    end function
end module
