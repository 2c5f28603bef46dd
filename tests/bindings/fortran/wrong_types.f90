! The compiler must refuse each call.
program wrong_types
    use sasbayes
    type(sasbayes_curve) :: curve
    type(sasbayes_result) :: result
    real :: single(9)
    double precision :: matrix(3, 3)
    call curve%create(single, single)
    call curve%create(matrix, matrix)
    call sasbayes_select(result, curve)
end program
