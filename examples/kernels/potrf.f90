! Cholesky's factorization under LAPACK's name, one column at a time.
subroutine dpotrf(uplo, n, a, lda, info)
  implicit none
  character, intent(in) :: uplo
  integer, intent(in) :: n, lda
  double precision, intent(inout) :: a(lda, *)
  integer, intent(out) :: info
  integer :: j, k
  logical :: is_lower

  is_lower = uplo == 'L' .or. uplo == 'l'
  do j = 1, n
    do k = 1, j - 1
      if (is_lower) then
        a(j:n, j) = a(j:n, j) - a(j, k) * a(j:n, k)
      else
        a(j, j:n) = a(j, j:n) - a(k, j) * a(k, j:n)
      end if
    end do
    info = j
    if (.not. a(j, j) > 0) return
    a(j, j) = sqrt(a(j, j))
    if (is_lower) then
      a(j + 1:n, j) = a(j + 1:n, j) / a(j, j)
    else
      a(j, j + 1:n) = a(j, j + 1:n) / a(j, j)
    end if
  end do
  info = 0
end subroutine
