! Shows whether a tool starts in a Fortran program. The recorder is linked in.
program start
  implicit none
  integer :: threads
  threads = 0
  !$omp parallel num_threads(2) reduction(+:threads)
  threads = threads + 1
  !$omp end parallel
  if (threads < 1) stop 1
end program start
