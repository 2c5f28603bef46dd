! One candidate's likelihood, for other samplers and optimisers.
module sasbayes_problems
    use sasbayes_c_inputs, only: c_models_count
    use sasbayes_c_results
    use sasbayes_calls
    use sasbayes_candidates
    use sasbayes_curves
    use sasbayes_handles
    use sasbayes_results, only: sasbayes_result
    implicit none
    private
    public :: sasbayes_problem

    type, extends(handle) :: sasbayes_problem
        real(c_double), allocatable, private :: points(:) ! of each curve
    contains
        procedure :: create, describe, from_unit, log_likelihood => get_log_likelihood
        procedure :: intensity => get_intensity
    end type

contains

    subroutine create(self, curves, models, candidate, priors, stat, errmsg)
        class(sasbayes_problem), intent(inout) :: self
        type(sasbayes_curve), intent(in) :: curves(:)
        type(sasbayes_models), intent(in) :: models
        integer, intent(in) :: candidate
        type(sasbayes_priors), intent(in), optional :: priors
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: done
        type(c_ptr), allocatable :: addresses(:)
        type(c_ptr) :: candidates, rules, made
        type(sasbayes_result) :: description
        integer(c_size_t) :: count
        made = c_null_ptr
        count = 0
        call look_up_all(curves, 'curve', addresses, done)
        call look_up(models, 'models', candidates, done)
        call look_up(priors, 'priors', rules, done)
        if (done%ok()) done%status = c_models_count(candidates, count, done%message)
        call done%require_index('candidate', candidate, int(count))
        if (done%ok()) done%status = c_problem_create(c_size(size(curves)), addresses, &
            candidates, c_size(candidate - 1), rules, made, done%message)
        call adopt(self, made, c_problem_destroy, done)
        if (done%ok()) call self%describe(description, done%status, done%message)
        if (done%ok()) call description%get('points', self%points, done%status, done%message)
        call description%destroy()
        call done%finish(stat, errmsg)
    end subroutine

    subroutine describe(self, description, stat, errmsg)
        class(sasbayes_problem), intent(in) :: self
        type(sasbayes_result), intent(inout) :: description
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: done
        type(c_ptr) :: address, made
        made = c_null_ptr
        call look_up(self, 'problem', address, done)
        if (done%ok()) done%status = c_problem_describe(address, made, done%message)
        call adopt(description, made, c_result_destroy, done)
        call done%finish(stat, errmsg)
    end subroutine

    subroutine from_unit(self, unit, values, stat, errmsg)
        class(sasbayes_problem), intent(in) :: self
        real(c_double), intent(in) :: unit(:)
        real(c_double), intent(inout) :: values(:)
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: done
        type(c_ptr) :: address
        call look_up(self, 'problem', address, done)
        call done%require_size('values', values, size(unit))
        if (done%ok()) done%status = c_problem_from_unit(address, c_size(size(unit)), unit, &
            values, done%message)
        call done%finish(stat, errmsg)
    end subroutine

    subroutine get_log_likelihood(self, values, log_likelihood, stat, errmsg)
        class(sasbayes_problem), intent(in) :: self
        real(c_double), intent(in) :: values(:)
        real(c_double), intent(inout) :: log_likelihood
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: done
        type(c_ptr) :: address
        call look_up(self, 'problem', address, done)
        if (done%ok()) done%status = c_problem_log_likelihood(address, c_size(size(values)), &
            values, log_likelihood, done%message)
        call done%finish(stat, errmsg)
    end subroutine

    subroutine get_intensity(self, values, curve, intensity, stat, errmsg)
        class(sasbayes_problem), intent(in) :: self
        real(c_double), intent(in) :: values(:)
        integer, intent(in) :: curve
        real(c_double), allocatable, intent(out) :: intensity(:)
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: done
        type(c_ptr) :: address
        call look_up(self, 'problem', address, done)
        call done%require(allocated(self%points), 'problem: never created')
        if (done%ok()) call done%require_index('curve', curve, size(self%points))
        if (done%ok()) allocate (intensity(nint(self%points(curve))))
        if (done%ok()) done%status = c_problem_intensity(address, c_size(size(values)), values, &
            c_size(curve - 1), c_size(size(intensity)), intensity, done%message)
        call done%finish(stat, errmsg)
    end subroutine
end module
