000000000002e150 <long hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)>:
	push   %r15
	push   %r14
	push   %r13
	push   %r12
	push   %rbp
	push   %rbx
	mov    0x8(%rsi),%r12
	cmp    $0x1,%edi
	je     2e2a5
	test   %r12,%r12
	jle    2e294
	mov    0x18(%rsi),%r14
	mov    (%rsi),%r13
	xor    %r9d,%r9d
	pxor   %xmm2,%xmm2
	lea    0x1(%r14),%r15
	mov    %r13,%rcx
	mov    %r13,%rbp
	mov    %r14,%rsi
	lea    0x0(,%r15,8),%rbx
	lea    -0x8(%rbx),%rdi
	nopw   0x0(%rax,%rax,1)
2e1a0:
	movsd  (%rcx),%xmm0
	mov    %r9,%r14
	add    $0x1,%r9
	comisd %xmm0,%xmm2
	jae    2e297
	sqrtsd %xmm0,%xmm0
	add    $0x8,%rbp
	movsd  %xmm0,(%rcx)
	add    %rbx,%rcx
	cmp    %r12,%r9
	je     2e294
	movsd  0x0(%rbp),%xmm0
	divsd  0x0(%r13),%xmm0
	movsd  %xmm0,0x0(%rbp)
	cmp    $0x1,%r9
	je     2e265
	mov    %r13,-0x8(%rsp)
	lea    (%r9,%rsi,1),%rax
	mov    %r14,%r10
	lea    0x0(%r13,%r15,8),%r8
	lea    0x0(%r13,%rax,8),%rax
	neg    %r10
	mov    $0x1,%edx
	nopl   (%rax)
2e208:
	movsd  (%rax),%xmm0
	mov    %rbp,%r11
	xor    %r13d,%r13d
	nopw   0x0(%rax,%rax,1)
2e218:
	movsd  (%r11,%r10,8),%xmm1
	mulsd  (%r11),%xmm1
	add    $0x1,%r13
	add    %rdi,%r11
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax)
	cmp    %rdx,%r13
	jl     2e218
	divsd  (%r8),%xmm0
	lea    0x1(%rdx),%r11
	movsd  %xmm0,(%rax)
	add    %rbx,%r8
	add    %rdi,%rax
	add    $0x1,%r10
	cmp    %rdx,%r14
	je     2e260
	mov    %r11,%rdx
	jmp    2e208
	nopl   0x0(%rax,%rax,1)
2e260:
	mov    -0x8(%rsp),%r13
2e265:
	movsd  (%rcx),%xmm1
	mov    %rbp,%rdx
	xor    %eax,%eax
	xchg   %ax,%ax
2e270:
	movsd  (%rdx),%xmm0
	mov    %rax,%r8
	add    %rdi,%rdx
	add    $0x1,%rax
	mulsd  %xmm0,%xmm0
	subsd  %xmm0,%xmm1
	movsd  %xmm1,(%rcx)
	cmp    %r8,%r14
	jne    2e270
	jmp    2e1a0
2e294:
	xor    %r9d,%r9d
2e297:
	pop    %rbx
	mov    %r9,%rax
	pop    %rbp
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	ret
2e2a5:
	mov    (%rsi),%r14
	mov    0x18(%rsi),%r15
	test   %r12,%r12
	jle    2e294
	lea    0x1(%r15),%rax
	movsd  (%r14),%xmm1
	mov    %r14,%r8
	mov    %r14,%r10
	mov    %rax,-0x8(%rsp)
	xor    %r13d,%r13d
	xor    %r9d,%r9d
	pxor   %xmm2,%xmm2
	lea    0x0(,%rax,8),%r11
	lea    -0x8(%r11),%rbx
2e2db:
	mov    %r9,%rbp
	add    $0x1,%r9
	comisd %xmm1,%xmm2
	jae    2e297
	sqrtsd %xmm1,%xmm1
	add    %rbx,%r10
	add    %r15,%r13
	movsd  %xmm1,(%r8)
	add    %r11,%r8
	cmp    %r12,%r9
	je     2e294
	movsd  (%r10),%xmm0
	divsd  (%r14),%xmm0
	movsd  %xmm0,(%r10)
	cmp    $0x1,%r9
	je     2e37c
	mov    -0x8(%rsp),%rax
	lea    0x8(%r14,%r13,8),%rdx
	lea    (%r14,%r15,8),%rdi
	mov    $0x1,%ecx
	lea    (%r14,%rax,8),%rsi
	nopl   0x0(%rax,%rax,1)
2e330:
	movsd  (%rdx),%xmm0
	xor    %eax,%eax
	cs nopw 0x0(%rax,%rax,1)
2e340:
	movsd  (%rdi,%rax,8),%xmm1
	mulsd  (%r10,%rax,8),%xmm1
	add    $0x1,%rax
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rdx)
	cmp    %rcx,%rax
	jl     2e340
	divsd  (%rsi),%xmm0
	lea    0x1(%rcx),%rax
	movsd  %xmm0,(%rdx)
	add    %r11,%rsi
	add    $0x8,%rdx
	add    %rbx,%rdi
	cmp    %rcx,%rbp
	je     2e37c
	mov    %rax,%rcx
	jmp    2e330
2e37c:
	movsd  (%r8),%xmm1
	mov    %r10,%rax
	nopl   0x0(%rax)
2e388:
	movsd  (%rax),%xmm0
	add    $0x8,%rax
	mulsd  %xmm0,%xmm0
	subsd  %xmm0,%xmm1
	movsd  %xmm1,(%r8)
	cmp    %rax,%r8
	jne    2e388
	jmp    2e2db
	nopw   0x0(%rax,%rax,1)
