! y = y + alpha A x, column by column.
subroutine matvec(n, alpha, a, x, y)
  implicit none
  integer, intent(in) :: n
  double precision, intent(in) :: alpha, a(n, n), x(n)
  double precision, intent(inout) :: y(n)
  integer :: i, j

  do j = 1, n
    do i = 1, n
      y(i) = y(i) + alpha * x(j) * a(i, j)
    end do
  end do
end subroutine
