; a = b + scale * c. Clang 14 needs these typed pointers, and later versions still read them.
define void @triad(i64 %n, double %scale, double* noalias %a, double* %b, double* %c) {
entry:
  %is_empty = icmp slt i64 %n, 1
  br i1 %is_empty, label %done, label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at_a = getelementptr inbounds double, double* %a, i64 %i
  %at_b = getelementptr inbounds double, double* %b, i64 %i
  %at_c = getelementptr inbounds double, double* %c, i64 %i
  %from_b = load double, double* %at_b
  %from_c = load double, double* %at_c
  %scaled = fmul double %scale, %from_c
  %sum = fadd double %from_b, %scaled
  store double %sum, double* %at_a
  %next = add nuw nsw i64 %i, 1
  %goes_on = icmp slt i64 %next, %n
  br i1 %goes_on, label %loop, label %done

done:
  ret void
}
