0000000000030180 <long hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)>:
	push   %rbp
	push   %r15
	push   %r14
	push   %r13
	push   %r12
	push   %rbx
	sub    $0x18,%rsp
	mov    %rsi,%r14
	mov    0x8(%rsi),%r9
	cmp    $0x1,%edi
	mov    %r9,0x10(%rsp)
	jne    30385
	test   %r9,%r9
	jle    3058f
	mov    (%r14),%r12
	mov    0x18(%r14),%r10
	lea    0x8(%r12),%r13
	lea    0x0(,%r10,8),%rbp
	xorpd  %xmm2,%xmm2
	mov    %r13,0x8(%rsp)
	xor    %r15d,%r15d
	mov    %r10,(%rsp)
	jmp    30207
	data16 data16 data16 data16 cs nopw 0x0(%rax,%rax,1)
301e0:
	call   3180 <sqrt@plt>
	xorpd  %xmm2,%xmm2
	mov    (%rsp),%r10
	mov    0x10(%rsp),%r9
301f2:
	movsd  %xmm0,(%r14,%rbx,8)
	inc    %r15
	add    %rbp,%r13
	cmp    %r9,%r15
	je     3058f
30207:
	test   %r15,%r15
	je     30360
	mov    %r15,%rcx
	and    $0xfffffffffffffffe,%rcx
	mov    %r15,%rbx
	imul   %r10,%rbx
	lea    (%r12,%rbx,8),%rax
	mov    0x8(%rsp),%rdx
	xor    %esi,%esi
	jmp    30255
	nopl   0x0(%rax,%rax,1)
30230:
	movsd  (%rax),%xmm0
	xor    %r8d,%r8d
30237:
	lea    (%r12,%rsi,8),%rdi
	divsd  (%rdi,%r8,8),%xmm0
	movsd  %xmm0,(%rdi,%rbx,8)
	inc    %rsi
	add    %rbp,%rdx
	cmp    %r15,%rsi
	je     302f0
30255:
	test   %rsi,%rsi
	je     30230
	movsd  (%rax,%rsi,8),%xmm0
	cmp    $0x1,%rsi
	jne    30270
	xor    %edi,%edi
	jmp    302b4
	nopl   0x0(%rax)
30270:
	mov    %rsi,%r8
	and    $0xfffffffffffffffe,%r8
	xor    %edi,%edi
	nopl   0x0(%rax)
30280:
	movsd  -0x8(%r13,%rdi,8),%xmm1
	mulsd  -0x8(%rdx,%rdi,8),%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax,%rsi,8)
	movsd  0x0(%r13,%rdi,8),%xmm1
	mulsd  (%rdx,%rdi,8),%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax,%rsi,8)
	add    $0x2,%rdi
	cmp    %rdi,%r8
	jne    30280
302b4:
	mov    %rsi,%r8
	imul   %r10,%r8
	test   $0x1,%sil
	je     30237
	lea    (%r12,%rdi,8),%rdi
	movsd  (%rdi,%rbx,8),%xmm1
	mulsd  (%rdi,%r8,8),%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax,%rsi,8)
	jmp    30237
	data16 data16 data16 data16 cs nopw 0x0(%rax,%rax,1)
302f0:
	lea    (%r12,%r15,8),%rdx
	movsd  (%rdx,%rbx,8),%xmm0
	xor    %esi,%esi
	cmp    $0x1,%r15
	je     30341
	data16 data16 data16 data16 data16 cs nopw 0x0(%rax,%rax,1)
30310:
	movsd  -0x8(%r13,%rsi,8),%xmm1
	mulsd  %xmm1,%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rdx,%rbx,8)
	movsd  0x0(%r13,%rsi,8),%xmm1
	mulsd  %xmm1,%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rdx,%rbx,8)
	add    $0x2,%rsi
	cmp    %rsi,%rcx
	jne    30310
30341:
	test   $0x1,%r15b
	je     30362
	movsd  (%rax,%rsi,8),%xmm1
	mulsd  %xmm1,%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rdx,%rbx,8)
	jmp    30362
	nopl   0x0(%rax,%rax,1)
30360:
	xor    %ebx,%ebx
30362:
	lea    (%r12,%r15,8),%r14
	movsd  (%r14,%rbx,8),%xmm0
	ucomisd %xmm2,%xmm0
	jbe    30594
	jb     301e0
	sqrtsd %xmm0,%xmm0
	jmp    301f2
30385:
	test   %r9,%r9
	jle    3058f
	xorpd  %xmm2,%xmm2
	xor    %r12d,%r12d
	xor    %r15d,%r15d
	mov    %r14,(%rsp)
	jmp    303ce
	xchg   %ax,%ax
303a0:
	call   3180 <sqrt@plt>
	xorpd  %xmm2,%xmm2
303a9:
	mov    0x10(%rsp),%rcx
	add    (%r14),%rbx
	mov    0x18(%r14),%rax
	imul   %r15,%rax
	movsd  %xmm0,(%rbx,%rax,8)
	inc    %r15
	add    $0x8,%r12
	cmp    %rcx,%r15
	je     3058f
303ce:
	test   %r15,%r15
	je     3055f
	mov    %r15,%rdx
	and    $0xfffffffffffffffe,%rdx
	mov    (%r14),%rdi
	mov    0x18(%r14),%rcx
	lea    (%rdi,%r15,8),%rax
	lea    0x0(,%rcx,8),%r11
	mov    %rcx,%r8
	shl    $0x4,%r8
	lea    (%r12,%rcx,8),%r9
	xor    %r10d,%r10d
	mov    %r11,0x8(%rsp)
	xor    %r14d,%r14d
	jmp    3043b
	nopl   0x0(%rax)
30410:
	movsd  (%rax),%xmm0
	xor    %r13d,%r13d
30417:
	lea    (%rdi,%r14,8),%rsi
	divsd  (%rsi,%r13,8),%xmm0
	movsd  %xmm0,(%rax,%r13,8)
	inc    %r14
	add    $0x8,%r11
	add    $0x8,%r10
	cmp    %r15,%r14
	je     304e0
3043b:
	test   %r14,%r14
	je     30410
	mov    %r14,%r13
	imul   %rcx,%r13
	movsd  (%rax,%r13,8),%xmm0
	cmp    $0x1,%r14
	jne    30460
	xor    %ebp,%ebp
	jmp    304a8
	nopw   0x0(%rax,%rax,1)
30460:
	mov    %r14,%rbx
	and    $0xfffffffffffffffe,%rbx
	mov    %rdi,%rsi
	xor    %ebp,%ebp
	nopl   0x0(%rax)
30470:
	movsd  (%rsi,%r12,1),%xmm1
	mulsd  (%rsi,%r10,1),%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax,%r13,8)
	movsd  (%rsi,%r9,1),%xmm1
	mulsd  (%rsi,%r11,1),%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax,%r13,8)
	add    $0x2,%rbp
	add    %r8,%rsi
	cmp    %rbp,%rbx
	jne    30470
304a8:
	test   $0x1,%r14b
	je     30417
	lea    (%rdi,%r14,8),%rsi
	imul   %rcx,%rbp
	movsd  (%rax,%rbp,8),%xmm1
	mulsd  (%rsi,%rbp,8),%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax,%r13,8)
	jmp    30417
	data16 data16 data16 cs nopw 0x0(%rax,%rax,1)
304e0:
	mov    %rcx,%r9
	imul   %r15,%r9
	movsd  (%rax,%r9,8),%xmm0
	cmp    $0x1,%r15
	jne    30500
	xor    %r10d,%r10d
	mov    (%rsp),%r14
	jmp    30541
	nopl   0x0(%rax)
30500:
	add    %r12,%rdi
	xor    %r10d,%r10d
	mov    (%rsp),%r14
	mov    0x8(%rsp),%rsi
	nop
30510:
	movsd  (%rdi),%xmm1
	mulsd  %xmm1,%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax,%r9,8)
	movsd  (%rdi,%rsi,1),%xmm1
	mulsd  %xmm1,%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax,%r9,8)
	add    $0x2,%r10
	add    %r8,%rdi
	cmp    %r10,%rdx
	jne    30510
30541:
	test   $0x1,%r15b
	je     3055f
	imul   %rcx,%r10
	movsd  (%rax,%r10,8),%xmm1
	mulsd  %xmm1,%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax,%r9,8)
3055f:
	lea    0x0(,%r15,8),%rbx
	mov    (%r14),%rax
	add    %rbx,%rax
	mov    0x18(%r14),%rcx
	imul   %r15,%rcx
	movsd  (%rax,%rcx,8),%xmm0
	ucomisd %xmm2,%xmm0
	jbe    30594
	jb     303a0
	sqrtsd %xmm0,%xmm0
	jmp    303a9
3058f:
	xor    %r15d,%r15d
	jmp    30597
30594:
	inc    %r15
30597:
	mov    %r15,%rax
	add    $0x18,%rsp
	pop    %rbx
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	pop    %rbp
	ret
	nopl   0x0(%rax)
