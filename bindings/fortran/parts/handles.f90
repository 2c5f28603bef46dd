! Fortran copies derived types freely, so a handle holds a number and not an address. Once any copy
! is destroyed the number leads nowhere, and using another copy is an error instead of a crash.
module sasbayes_handles
    use, intrinsic :: iso_c_binding
    use sasbayes_c_results, only: c_version
    use sasbayes_calls
    implicit none
    private
    public :: handle, adopt, look_up, look_up_all, restore

    integer, parameter :: major_version = 1

    abstract interface
        subroutine destructor(address) bind(c)
            import
            type(c_ptr), value :: address
        end subroutine
    end interface

    type :: handle
        integer :: id = 0
    contains
        procedure :: is_open, destroy
    end type

    type :: slot
        integer :: id = 0
        type(c_ptr) :: address = c_null_ptr
        procedure(destructor), pointer, nopass :: destroy => null()
    end type

    ! A handle sits at its id modulo the size, which stays above twice the number in use.
    type(slot), allocatable :: slots(:)
    integer :: last_id = 0, in_use = 0

contains

    ! Unless the call failed, makes `self` own `address`, and destroys what it owned before.
    subroutine adopt(self, address, destroy_address, done)
        class(handle), intent(inout) :: self
        type(c_ptr), intent(in) :: address
        procedure(destructor) :: destroy_address
        type(outcome), intent(inout) :: done
        integer(c_int) :: major, minor, patch, status
        if (.not. c_associated(address)) return
        status = c_version(major, minor, patch)
        call done%require(major == major_version, 'this module needs libsasbayes 1')
        if (.not. done%ok()) then
            call destroy_address(address)
            return
        end if
        call self%destroy()
        !$omp critical (sasbayes_slots)
        call make_room()
        do
            last_id = modulo(last_id, huge(last_id)) + 1
            if (slots(modulo(last_id, size(slots)))%id == 0) exit
        end do
        self%id = last_id
        slots(modulo(last_id, size(slots))) = slot(last_id, address, destroy_address)
        in_use = in_use + 1
        !$omp end critical (sasbayes_slots)
    end subroutine

    subroutine make_room()
        type(slot), allocatable :: larger(:)
        integer :: i
        if (.not. allocated(slots)) allocate (slots(0:15))
        if (2*in_use < size(slots)) return
        allocate (larger(0:2*size(slots) - 1))
        do i = 0, size(slots) - 1
            if (slots(i)%id /= 0) larger(modulo(slots(i)%id, size(larger))) = slots(i)
        end do
        call move_alloc(larger, slots)
    end subroutine

    ! The slot of an id, or an empty one.
    type(slot) function find(id, remove) result(found)
        integer, intent(in) :: id
        logical, intent(in) :: remove
        found = slot()
        !$omp critical (sasbayes_slots)
        if (id > 0 .and. allocated(slots)) then
            if (slots(modulo(id, size(slots)))%id == id) found = slots(modulo(id, size(slots)))
        end if
        if (remove .and. found%id /= 0) then
            slots(modulo(id, size(slots))) = slot()
            in_use = in_use - 1
        end if
        !$omp end critical (sasbayes_slots)
    end function

    ! The address of a handle; null for one that is absent.
    subroutine look_up(self, name, address, done)
        class(handle), intent(in), optional :: self
        character(*), intent(in) :: name
        type(c_ptr), intent(out) :: address
        type(outcome), intent(inout) :: done
        type(slot) :: found
        address = c_null_ptr
        if (.not. present(self)) return
        found = find(self%id, remove=.false.)
        address = found%address
        call done%require(found%id /= 0, name//': destroyed, or never created')
    end subroutine

    ! Makes a handle from the bare number that Fortran 77 keeps, if that is of the right kind.
    subroutine restore(self, id, destroy_address)
        class(handle), intent(out) :: self
        integer, intent(in) :: id
        procedure(destructor) :: destroy_address
        type(slot) :: found
        found = find(id, remove=.false.)
        if (associated(found%destroy, destroy_address)) self%id = id
    end subroutine

    subroutine look_up_all(handles, name, addresses, done)
        class(handle), intent(in) :: handles(:)
        character(*), intent(in) :: name
        type(c_ptr), allocatable, intent(out) :: addresses(:)
        type(outcome), intent(inout) :: done
        integer :: i
        allocate (addresses(size(handles)))
        do i = 1, size(handles)
            call look_up(handles(i), name, addresses(i), done)
        end do
    end subroutine

    logical function is_open(self)
        class(handle), intent(in) :: self
        type(slot) :: found
        found = find(self%id, remove=.false.)
        is_open = found%id /= 0
    end function

    impure elemental subroutine destroy(self)
        class(handle), intent(inout) :: self
        type(slot) :: found
        found = find(self%id, remove=.true.)
        if (found%id /= 0) call found%destroy(found%address)
        self%id = 0
    end subroutine
end module
