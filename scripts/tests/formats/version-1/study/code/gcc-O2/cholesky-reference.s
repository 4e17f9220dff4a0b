00000000000036d0 <long hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)>:
	push   %r15
	push   %r14
	push   %r13
	push   %r12
	push   %rbp
	push   %rbx
	sub    $0x28,%rsp
	mov    0x8(%rsi),%r11
	cmp    $0x1,%edi
	je     3832
	test   %r11,%r11
	jle    3821
	mov    (%rsi),%r15
	mov    0x18(%rsi),%r8
	xor    %ebp,%ebp
	xor    %esi,%esi
	pxor   %xmm2,%xmm2
	lea    0x8(,%r8,8),%r14
	lea    0x0(,%r8,8),%rbx
	mov    %r15,%r12
	mov    %r15,%r13
	nopl   0x0(%rax)
3720:
	mov    %r8,%rax
	imul   %rbp,%rax
	add    %rsi,%rax
	lea    (%r15,%rax,8),%rax
	movsd  (%rax),%xmm0
	comisd %xmm2,%xmm0
	jbe    3952
	ucomisd %xmm0,%xmm2
	ja     3965
	sqrtsd %xmm0,%xmm0
374a:
	movsd  %xmm0,(%rax)
	lea    0x1(%rbp),%rax
	add    $0x8,%r13
	add    %r14,%r12
	cmp    %r11,%rax
	je     3821
	mov    %r12,0x8(%rsp)
	mov    %rax,%rdi
	mov    %r13,%rcx
	mov    %r15,%r10
	mov    %rax,0x10(%rsp)
	neg    %rdi
	xor    %r9d,%r9d
	mov    %rax,0x18(%rsp)
3780:
	mov    %r9,%r12
	movsd  (%rcx),%xmm0
	add    $0x1,%r9
	divsd  (%r10),%xmm0
	add    $0x1,%rdi
	movsd  %xmm0,(%rcx)
	add    %r14,%r10
	add    %rbx,%rcx
	cmp    %rbp,%r12
	je     37d8
	movsd  (%rcx),%xmm1
	mov    %r13,%rax
	xor    %edx,%edx
	nopl   0x0(%rax)
37b0:
	movsd  (%rax),%xmm0
	mulsd  (%rax,%rdi,8),%xmm0
	mov    %rdx,%rsi
	add    %rbx,%rax
	add    $0x1,%rdx
	subsd  %xmm0,%xmm1
	movsd  %xmm1,(%rcx)
	cmp    %rsi,%r12
	jne    37b0
	jmp    3780
	nopw   0x0(%rax,%rax,1)
37d8:
	mov    0x8(%rsp),%r12
	mov    0x10(%rsp),%rax
	mov    %r13,%rcx
	xor    %edx,%edx
	mov    0x18(%rsp),%rsi
	movsd  (%r12),%xmm1
	nopw   0x0(%rax,%rax,1)
37f8:
	movsd  (%rcx),%xmm0
	mov    %rdx,%rdi
	add    %rbx,%rcx
	add    $0x1,%rdx
	mulsd  %xmm0,%xmm0
	subsd  %xmm0,%xmm1
	movsd  %xmm1,(%r12)
	cmp    %rbp,%rdi
	jne    37f8
	mov    %rax,%rbp
	jmp    3720
3821:
	add    $0x28,%rsp
	xor    %eax,%eax
	pop    %rbx
	pop    %rbp
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	ret
3832:
	mov    (%rsi),%rdi
	mov    0x18(%rsi),%r13
	test   %r11,%r11
	jle    3821
	movsd  (%rdi),%xmm1
	pxor   %xmm2,%xmm2
	xor    %r15d,%r15d
	xor    %ebx,%ebx
	lea    0x8(,%r13,8),%r14
	lea    0x0(,%r13,8),%r10
	mov    %rdi,%r12
	mov    %rdi,%rbp
	comisd %xmm2,%xmm1
	jbe    393f
386b:
	ucomisd %xmm1,%xmm2
	ja     3991
	sqrtsd %xmm1,%xmm1
3879:
	lea    0x1(%rbx),%rcx
	movsd  %xmm1,0x0(%rbp)
	add    %r10,%r12
	add    %r14,%rbp
	sub    %r13,%r15
	cmp    %r11,%rcx
	je     3821
	mov    %rbp,0x8(%rsp)
	mov    %rdi,%r9
	mov    %r12,%rdx
	mov    %r15,%rsi
	mov    %r15,0x10(%rsp)
	xor    %r8d,%r8d
	cs nopw 0x0(%rax,%rax,1)
38b0:
	mov    %r8,%rax
	movsd  (%rdx),%xmm0
	mov    %rdx,%r15
	divsd  (%r9),%xmm0
	add    $0x1,%r8
	movsd  %xmm0,(%rdx)
	add    %r14,%r9
	add    $0x8,%rdx
	add    %r13,%rsi
	cmp    %rbx,%rax
	je     38ff
	movsd  (%rdx),%xmm1
	mov    %r12,%rax
	nopl   (%rax)
38e0:
	movsd  (%rax),%xmm0
	mulsd  (%rax,%rsi,8),%xmm0
	mov    %rax,%rbp
	add    $0x8,%rax
	subsd  %xmm0,%xmm1
	movsd  %xmm1,(%rdx)
	cmp    %rbp,%r15
	jne    38e0
	jmp    38b0
38ff:
	mov    0x8(%rsp),%rbp
	mov    0x10(%rsp),%r15
	mov    %r12,%rax
	movsd  0x0(%rbp),%xmm1
	nopl   0x0(%rax)
3918:
	movsd  (%rax),%xmm0
	add    $0x8,%rax
	mulsd  %xmm0,%xmm0
	subsd  %xmm0,%xmm1
	movsd  %xmm1,0x0(%rbp)
	cmp    %rax,%rbp
	jne    3918
	comisd %xmm2,%xmm1
	mov    %rcx,%rbx
	ja     386b
393f:
	add    $0x28,%rsp
	lea    0x1(%rbx),%rax
	pop    %rbx
	pop    %rbp
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	ret
3952:
	add    $0x28,%rsp
	lea    0x1(%rbp),%rax
	pop    %rbx
	pop    %rbp
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	ret
3965:
	mov    %r11,0x18(%rsp)
	mov    %r8,0x10(%rsp)
	mov    %rax,0x8(%rsp)
	call   3140 <sqrt@plt>
	mov    0x18(%rsp),%r11
	mov    0x10(%rsp),%r8
	pxor   %xmm2,%xmm2
	mov    0x8(%rsp),%rax
	jmp    374a
3991:
	movapd %xmm1,%xmm0
	mov    %r11,0x18(%rsp)
	mov    %rdi,0x10(%rsp)
	mov    %r10,0x8(%rsp)
	call   3140 <sqrt@plt>
	mov    0x18(%rsp),%r11
	mov    0x10(%rsp),%rdi
	pxor   %xmm2,%xmm2
	mov    0x8(%rsp),%r10
	movapd %xmm0,%xmm1
	jmp    3879
	cs nopw 0x0(%rax,%rax,1)
	nop
