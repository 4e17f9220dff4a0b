00000000000311e0 <long hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)>:
	push   %rbp
	push   %r15
	push   %r14
	push   %r13
	push   %r12
	push   %rbx
	sub    $0x18,%rsp
	mov    %rsi,%rbp
	mov    0x8(%rsi),%r9
	cmp    $0x1,%edi
	mov    %r9,0x10(%rsp)
	jne    313e6
	test   %r9,%r9
	jle    315dc
	mov    0x0(%rbp),%rbx
	mov    0x18(%rbp),%r10
	lea    0x8(%rbx),%r13
	lea    0x0(,%r10,8),%rbp
	xorpd  %xmm2,%xmm2
	mov    %r13,0x8(%rsp)
	xor    %r15d,%r15d
	mov    %r10,(%rsp)
	jmp    31268
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax)
31240:
	call   3180 <sqrt@plt>
	xorpd  %xmm2,%xmm2
	mov    (%rsp),%r10
	mov    0x10(%rsp),%r9
31252:
	movsd  %xmm0,(%r14,%r12,8)
	add    $0x1,%r15
	add    %rbp,%r13
	cmp    %r9,%r15
	je     315dc
31268:
	test   %r15,%r15
	je     313c0
	mov    %r15,%r8
	and    $0xfffffffffffffffe,%r8
	mov    %r15,%r12
	imul   %r10,%r12
	lea    (%rbx,%r12,8),%rax
	mov    0x8(%rsp),%rdx
	xor    %esi,%esi
	jmp    312b5
	nopl   0x0(%rax)
31290:
	movsd  (%rax),%xmm0
	xor    %ecx,%ecx
31296:
	lea    (%rbx,%rsi,8),%rdi
	divsd  (%rdi,%rcx,8),%xmm0
	movsd  %xmm0,(%rdi,%r12,8)
	add    $0x1,%rsi
	add    %rbp,%rdx
	cmp    %r15,%rsi
	je     31350
312b5:
	test   %rsi,%rsi
	je     31290
	movsd  (%rax,%rsi,8),%xmm0
	cmp    $0x1,%rsi
	jne    312d0
	xor    %edi,%edi
	jmp    31314
	nopl   0x0(%rax)
312d0:
	mov    %rsi,%rcx
	and    $0xfffffffffffffffe,%rcx
	xor    %edi,%edi
	nopl   0x0(%rax)
312e0:
	movsd  -0x8(%r13,%rdi,8),%xmm1
	mulsd  -0x8(%rdx,%rdi,8),%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax,%rsi,8)
	movsd  0x0(%r13,%rdi,8),%xmm1
	mulsd  (%rdx,%rdi,8),%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax,%rsi,8)
	add    $0x2,%rdi
	cmp    %rdi,%rcx
	jne    312e0
31314:
	mov    %rsi,%rcx
	imul   %r10,%rcx
	test   $0x1,%sil
	je     31296
	lea    (%rbx,%rdi,8),%rdi
	movsd  (%rdi,%r12,8),%xmm1
	mulsd  (%rdi,%rcx,8),%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax,%rsi,8)
	jmp    31296
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax)
31350:
	lea    (%rbx,%r15,8),%rdx
	movsd  (%rdx,%r12,8),%xmm0
	xor    %esi,%esi
	cmp    $0x1,%r15
	je     313a3
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax)
31370:
	movsd  -0x8(%r13,%rsi,8),%xmm1
	mulsd  %xmm1,%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rdx,%r12,8)
	movsd  0x0(%r13,%rsi,8),%xmm1
	mulsd  %xmm1,%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rdx,%r12,8)
	add    $0x2,%rsi
	cmp    %rsi,%r8
	jne    31370
313a3:
	test   $0x1,%r15b
	je     313c3
	movsd  (%rax,%rsi,8),%xmm1
	mulsd  %xmm1,%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rdx,%r12,8)
	jmp    313c3
	xchg   %ax,%ax
313c0:
	xor    %r12d,%r12d
313c3:
	lea    (%rbx,%r15,8),%r14
	movsd  (%r14,%r12,8),%xmm0
	ucomisd %xmm2,%xmm0
	jbe    315e1
	jb     31240
	sqrtsd %xmm0,%xmm0
	jmp    31252
313e6:
	test   %r9,%r9
	jle    315dc
	xorpd  %xmm2,%xmm2
	xor    %r12d,%r12d
	xor    %r15d,%r15d
	mov    %rbp,(%rsp)
	jmp    31430
	nop
31400:
	call   3180 <sqrt@plt>
	xorpd  %xmm2,%xmm2
31409:
	mov    0x10(%rsp),%rcx
	add    0x0(%rbp),%rbx
	mov    0x18(%rbp),%rax
	imul   %r15,%rax
	movsd  %xmm0,(%rbx,%rax,8)
	add    $0x1,%r15
	add    $0x8,%r12
	cmp    %rcx,%r15
	je     315dc
31430:
	test   %r15,%r15
	je     315ab
	mov    %r15,%r9
	and    $0xfffffffffffffffe,%r9
	mov    0x0(%rbp),%r8
	mov    0x18(%rbp),%r10
	lea    (%r8,%r15,8),%rax
	lea    0x0(,%r10,8),%rcx
	mov    %r10,%r13
	shl    $0x4,%r13
	lea    (%r12,%r10,8),%rsi
	xor    %edx,%edx
	mov    %rcx,0x8(%rsp)
	xor    %r14d,%r14d
	jmp    31499
	nopl   0x0(%rax,%rax,1)
31470:
	movsd  (%rax),%xmm0
	xor    %ebp,%ebp
31476:
	lea    (%r8,%r14,8),%rdi
	divsd  (%rdi,%rbp,8),%xmm0
	movsd  %xmm0,(%rax,%rbp,8)
	add    $0x1,%r14
	add    $0x8,%rcx
	add    $0x8,%rdx
	cmp    %r15,%r14
	je     31530
31499:
	test   %r14,%r14
	je     31470
	mov    %r14,%rbp
	imul   %r10,%rbp
	movsd  (%rax,%rbp,8),%xmm0
	cmp    $0x1,%r14
	jne    314c0
	xor    %edi,%edi
	jmp    31506
	cs nopw 0x0(%rax,%rax,1)
	xchg   %ax,%ax
314c0:
	mov    %r14,%rbx
	and    $0xfffffffffffffffe,%rbx
	mov    %r8,%r11
	xor    %edi,%edi
	nopl   0x0(%rax)
314d0:
	movsd  (%r11,%r12,1),%xmm1
	mulsd  (%r11,%rdx,1),%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax,%rbp,8)
	movsd  (%r11,%rsi,1),%xmm1
	mulsd  (%r11,%rcx,1),%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax,%rbp,8)
	add    $0x2,%rdi
	add    %r13,%r11
	cmp    %rdi,%rbx
	jne    314d0
31506:
	test   $0x1,%r14b
	je     31476
	lea    (%r8,%r14,8),%rbx
	imul   %r10,%rdi
	movsd  (%rax,%rdi,8),%xmm1
	mulsd  (%rbx,%rdi,8),%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax,%rbp,8)
	jmp    31476
31530:
	mov    %r10,%rcx
	imul   %r15,%rcx
	movsd  (%rax,%rcx,8),%xmm0
	cmp    $0x1,%r15
	jne    31550
	xor    %edx,%edx
	mov    (%rsp),%rbp
	jmp    3158f
	nopw   0x0(%rax,%rax,1)
31550:
	mov    %rax,%rsi
	xor    %edx,%edx
	mov    (%rsp),%rbp
	mov    0x8(%rsp),%rdi
	xchg   %ax,%ax
31560:
	movsd  (%rsi),%xmm1
	mulsd  %xmm1,%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax,%rcx,8)
	movsd  (%rsi,%rdi,1),%xmm1
	mulsd  %xmm1,%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax,%rcx,8)
	add    $0x2,%rdx
	add    %r13,%rsi
	cmp    %rdx,%r9
	jne    31560
3158f:
	test   $0x1,%r15b
	je     315ab
	imul   %r10,%rdx
	movsd  (%rax,%rdx,8),%xmm1
	mulsd  %xmm1,%xmm1
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax,%rcx,8)
315ab:
	lea    0x0(,%r15,8),%rbx
	mov    0x0(%rbp),%rax
	add    %rbx,%rax
	mov    0x18(%rbp),%rcx
	imul   %r15,%rcx
	movsd  (%rax,%rcx,8),%xmm0
	ucomisd %xmm2,%xmm0
	jbe    315e1
	jb     31400
	sqrtsd %xmm0,%xmm0
	jmp    31409
315dc:
	xor    %r15d,%r15d
	jmp    315e5
315e1:
	add    $0x1,%r15
315e5:
	mov    %r15,%rax
	add    $0x18,%rsp
	pop    %rbx
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	pop    %rbp
	ret
	nopw   0x0(%rax,%rax,1)
