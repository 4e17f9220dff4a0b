0000000000026270 <long hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)>:
	push   %rbp
	push   %r15
	push   %r14
	push   %r13
	push   %r12
	push   %rbx
	mov    (%rsi),%rcx
	mov    0x8(%rsi),%r15
	mov    0x18(%rsi),%rsi
	cmp    $0x1,%edi
	mov    %r15,-0x18(%rsp)
	jne    264b4
	test   %r15,%r15
	jle    26742
	lea    0x8(%rcx),%r8
	lea    0x0(,%rsi,8),%r9
	lea    0x10(%rcx),%r10
	xorpd  %xmm0,%xmm0
	mov    %rcx,%r11
	mov    %r8,%rbx
	xor    %eax,%eax
	nopl   0x0(%rax,%rax,1)
262c0:
	test   %rax,%rax
	je     263d0
	mov    %rax,%r15
	and    $0xfffffffffffffffc,%r15
	mov    %rax,%r14
	imul   %rsi,%r14
	lea    (%rcx,%r14,8),%r12
	mov    %r8,%r13
	xor    %ebp,%ebp
	jmp    26316
	data16 data16 data16 data16 cs nopw 0x0(%rax,%rax,1)
262f0:
	movsd  (%r12),%xmm1
	xor    %edx,%edx
262f8:
	lea    (%rcx,%rbp,8),%rdi
	divsd  (%rdi,%rdx,8),%xmm1
	movsd  %xmm1,(%rdi,%r14,8)
	inc    %rbp
	add    %r9,%r13
	cmp    %rax,%rbp
	je     263b0
26316:
	test   %rbp,%rbp
	je     262f0
	movsd  (%r12,%rbp,8),%xmm1
	cmp    $0x1,%rbp
	jne    26330
	xor    %edi,%edi
	jmp    26376
	nopl   0x0(%rax,%rax,1)
26330:
	mov    %rbp,%rdx
	and    $0xfffffffffffffffe,%rdx
	xor    %edi,%edi
	nopl   0x0(%rax)
26340:
	movsd  -0x8(%r13,%rdi,8),%xmm2
	mulsd  -0x8(%rbx,%rdi,8),%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%r12,%rbp,8)
	movsd  0x0(%r13,%rdi,8),%xmm2
	mulsd  (%rbx,%rdi,8),%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%r12,%rbp,8)
	add    $0x2,%rdi
	cmp    %rdi,%rdx
	jne    26340
26376:
	mov    %rbp,%rdx
	imul   %rsi,%rdx
	test   $0x1,%bpl
	je     262f8
	lea    (%rcx,%rdi,8),%rdi
	movsd  (%rdi,%rdx,8),%xmm2
	mulsd  (%rdi,%r14,8),%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%r12,%rbp,8)
	jmp    262f8
	data16 cs nopw 0x0(%rax,%rax,1)
263b0:
	lea    (%rcx,%rax,8),%r12
	movq   (%r12,%r14,8),%xmm1
	cmp    $0x3,%rax
	ja     263e0
	xor    %r13d,%r13d
	jmp    26450
	nopl   0x0(%rax,%rax,1)
263d0:
	xor    %r14d,%r14d
	jmp    2647c
	nopl   0x0(%rax,%rax,1)
263e0:
	mov    %rax,%r13
	movabs $0x7ffffffffffffffc,%rdx
	and    %rdx,%r13
	movq   %xmm1,%xmm1
	xorpd  %xmm2,%xmm2
	xor    %edx,%edx
	nopw   0x0(%rax,%rax,1)
26400:
	movupd -0x10(%r10,%rdx,8),%xmm3
	movupd (%r10,%rdx,8),%xmm4
	mulpd  %xmm3,%xmm3
	subpd  %xmm3,%xmm1
	mulpd  %xmm4,%xmm4
	subpd  %xmm4,%xmm2
	add    $0x4,%rdx
	cmp    %rdx,%r15
	jne    26400
	addpd  %xmm1,%xmm2
	movapd %xmm2,%xmm1
	unpckhpd %xmm2,%xmm1
	addsd  %xmm2,%xmm1
	movsd  %xmm1,(%r12,%r14,8)
	cmp    %r13,%rax
	jne    26450
	mov    -0x18(%rsp),%r15
	jmp    2647c
	nopl   0x0(%rax,%rax,1)
26450:
	mov    -0x18(%rsp),%r15
	data16 cs nopw 0x0(%rax,%rax,1)
26460:
	movsd  (%r11,%r13,8),%xmm2
	mulsd  %xmm2,%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%r12,%r14,8)
	inc    %r13
	cmp    %r13,%rax
	jne    26460
2647c:
	lea    (%rcx,%rax,8),%rdx
	movsd  (%rdx,%r14,8),%xmm1
	ucomisd %xmm1,%xmm0
	jae    26746
	sqrtsd %xmm1,%xmm1
	movsd  %xmm1,(%rdx,%r14,8)
	inc    %rax
	add    %r9,%rbx
	add    %r9,%r10
	add    %r9,%r11
	cmp    %r15,%rax
	jne    262c0
	jmp    26742
264b4:
	test   %r15,%r15
	jle    26742
	lea    0x0(,%rsi,8),%rax
	mov    %rax,-0x10(%rsp)
	lea    (%rcx,%rsi,8),%rbx
	mov    %rsi,%r10
	shl    $0x4,%r10
	xorpd  %xmm0,%xmm0
	mov    %rcx,%r11
	mov    %rbx,-0x8(%rsp)
	xor    %eax,%eax
	data16 data16 data16 cs nopw 0x0(%rax,%rax,1)
264f0:
	test   %rax,%rax
	je     26680
	mov    %rax,%r15
	and    $0xfffffffffffffffc,%r15
	lea    (%rcx,%rax,8),%r14
	mov    %rcx,%r12
	mov    -0x8(%rsp),%r13
	xor    %r9d,%r9d
	jmp    2654a
	data16 data16 data16 data16 data16 cs nopw 0x0(%rax,%rax,1)
26520:
	movsd  (%r14),%xmm1
	xor    %ebp,%ebp
26527:
	lea    (%rcx,%r9,8),%rdx
	divsd  (%rdx,%rbp,8),%xmm1
	movsd  %xmm1,(%r14,%rbp,8)
	inc    %r9
	add    $0x8,%r13
	add    $0x8,%r12
	cmp    %rax,%r9
	je     265f0
2654a:
	test   %r9,%r9
	je     26520
	mov    %r9,%rbp
	imul   %rsi,%rbp
	movsd  (%r14,%rbp,8),%xmm1
	cmp    $0x1,%r9
	jne    26570
	xor    %r8d,%r8d
	jmp    265b8
	nopw   0x0(%rax,%rax,1)
26570:
	mov    %r9,%rdi
	and    $0xfffffffffffffffe,%rdi
	xor    %edx,%edx
	xor    %r8d,%r8d
	nopl   0x0(%rax)
26580:
	movsd  (%r12,%rdx,1),%xmm2
	mulsd  (%r11,%rdx,1),%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%r14,%rbp,8)
	movsd  0x0(%r13,%rdx,1),%xmm2
	mulsd  (%rbx,%rdx,1),%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%r14,%rbp,8)
	add    $0x2,%r8
	add    %r10,%rdx
	cmp    %r8,%rdi
	jne    26580
265b8:
	test   $0x1,%r9b
	je     26527
	lea    (%rcx,%r9,8),%rdx
	imul   %rsi,%r8
	movsd  (%rdx,%r8,8),%xmm2
	mulsd  (%r14,%r8,8),%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%r14,%rbp,8)
	jmp    26527
	data16 cs nopw 0x0(%rax,%rax,1)
265f0:
	cmp    $0x1,%rsi
	sete   %dl
	mov    %rax,%r12
	imul   %rsi,%r12
	movq   (%r14,%r12,8),%xmm1
	cmp    $0x4,%rax
	setae  %dil
	test   %dl,%dil
	je     26690
	mov    %rax,%r13
	movabs $0x7ffffffffffffffc,%rdx
	and    %rdx,%r13
	movq   %xmm1,%xmm1
	xorpd  %xmm2,%xmm2
	xor    %edx,%edx
	nopl   0x0(%rax,%rax,1)
26630:
	movupd (%r11,%rdx,8),%xmm3
	movupd 0x10(%r11,%rdx,8),%xmm4
	mulpd  %xmm3,%xmm3
	subpd  %xmm3,%xmm1
	mulpd  %xmm4,%xmm4
	subpd  %xmm4,%xmm2
	add    $0x4,%rdx
	cmp    %rdx,%r15
	jne    26630
	addpd  %xmm1,%xmm2
	movapd %xmm2,%xmm1
	unpckhpd %xmm2,%xmm1
	addsd  %xmm2,%xmm1
	movsd  %xmm1,(%r14,%r12,8)
	cmp    %r13,%rax
	jne    26693
	mov    -0x18(%rsp),%r15
	jmp    26714
	nopl   0x0(%rax,%rax,1)
26680:
	xor    %r12d,%r12d
	jmp    26714
	nopl   0x0(%rax,%rax,1)
26690:
	xor    %r13d,%r13d
26693:
	mov    %r13,%rdx
	or     $0x1,%rdx
	test   $0x1,%al
	mov    -0x18(%rsp),%r15
	je     266be
	imul   %rsi,%r13
	movsd  (%r14,%r13,8),%xmm2
	mulsd  %xmm2,%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%r14,%r12,8)
	mov    %rdx,%r13
266be:
	cmp    %rdx,%rax
	je     26714
	lea    0x1(%r13),%rdi
	mov    -0x10(%rsp),%rdx
	imul   %rdx,%rdi
	imul   %r13,%rdx
	mov    %r11,%r8
	nopw   0x0(%rax,%rax,1)
266e0:
	movsd  (%r8,%rdx,1),%xmm2
	mulsd  %xmm2,%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%r14,%r12,8)
	movsd  (%r8,%rdi,1),%xmm2
	mulsd  %xmm2,%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%r14,%r12,8)
	add    $0x2,%r13
	add    %r10,%r8
	cmp    %r13,%rax
	jne    266e0
26714:
	lea    (%rcx,%rax,8),%rdx
	movsd  (%rdx,%r12,8),%xmm1
	ucomisd %xmm1,%xmm0
	jae    26746
	sqrtsd %xmm1,%xmm1
	movsd  %xmm1,(%rdx,%r12,8)
	inc    %rax
	add    $0x8,%rbx
	add    $0x8,%r11
	cmp    %r15,%rax
	jne    264f0
26742:
	xor    %eax,%eax
	jmp    26749
26746:
	inc    %rax
26749:
	pop    %rbx
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	pop    %rbp
	ret
	cs nopw 0x0(%rax,%rax,1)
	xchg   %ax,%ax
