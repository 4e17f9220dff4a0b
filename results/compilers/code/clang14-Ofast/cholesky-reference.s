000000000002abf0 <long hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)>:
	push   %rbp
	push   %r15
	push   %r14
	push   %r13
	push   %r12
	push   %rbx
	mov    (%rsi),%r13
	mov    0x8(%rsi),%rbp
	mov    0x18(%rsi),%r11
	cmp    $0x1,%edi
	mov    %rbp,-0x20(%rsp)
	jne    2ae83
	test   %rbp,%rbp
	jle    2b076
	lea    0x8(%r13),%rsi
	lea    0x0(,%r11,8),%r12
	lea    0x18(%r13),%r15
	xorpd  %xmm0,%xmm0
	mov    %r13,%rdx
	mov    %rsi,-0x18(%rsp)
	xor    %eax,%eax
	jmp    2ac7b
	nopl   0x0(%rax)
2ac40:
	xor    %ebx,%ebx
	lea    0x0(,%rax,8),%rcx
	add    %r13,%rcx
	movsd  (%rcx,%rbx,8),%xmm1
	ucomisd %xmm1,%xmm0
	jae    2ae7a
2ac5c:
	sqrtsd %xmm1,%xmm1
	movsd  %xmm1,(%rcx,%rbx,8)
	add    $0x1,%rax
	add    %r12,%rsi
	add    %r12,%r15
	add    %r12,%rdx
	cmp    %rbp,%rax
	je     2b076
2ac7b:
	mov    %rax,%rcx
	sub    $0x1,%rcx
	jb     2ac40
	mov    %rcx,-0x8(%rsp)
	mov    %rdx,-0x28(%rsp)
	mov    %eax,%r14d
	and    $0x3,%r14d
	mov    %rax,%rcx
	and    $0xfffffffffffffffc,%rcx
	mov    %rcx,-0x10(%rsp)
	mov    %rax,%rbx
	imul   %r11,%rbx
	lea    0x0(,%rbx,8),%rcx
	add    %r13,%rcx
	mov    -0x18(%rsp),%rbp
	xor    %r8d,%r8d
	jmp    2aceb
	nopl   (%rax)
2acc0:
	movsd  (%rcx),%xmm1
	xor    %edi,%edi
2acc6:
	lea    0x0(,%r8,8),%rdx
	add    %r13,%rdx
	divsd  (%rdx,%rdi,8),%xmm1
	movsd  %xmm1,(%rdx,%rbx,8)
	add    $0x1,%r8
	add    %r12,%rbp
	cmp    %rax,%r8
	je     2ad90
2aceb:
	test   %r8,%r8
	je     2acc0
	movsd  (%rcx,%r8,8),%xmm1
	cmp    $0x1,%r8
	jne    2ad10
	xor    %r9d,%r9d
	jmp    2ad58
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax,%rax,1)
2ad10:
	mov    %r8,%r10
	and    $0xfffffffffffffffe,%r10
	xor    %r9d,%r9d
	nopw   0x0(%rax,%rax,1)
2ad20:
	movsd  -0x8(%rbp,%r9,8),%xmm2
	mulsd  -0x8(%rsi,%r9,8),%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%rcx,%r8,8)
	movsd  0x0(%rbp,%r9,8),%xmm2
	mulsd  (%rsi,%r9,8),%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%rcx,%r8,8)
	add    $0x2,%r9
	cmp    %r9,%r10
	jne    2ad20
2ad58:
	mov    %r8,%rdi
	imul   %r11,%rdi
	test   $0x1,%r8b
	je     2acc6
	lea    0x0(,%r9,8),%rdx
	add    %r13,%rdx
	movsd  (%rdx,%rdi,8),%xmm2
	mulsd  (%rdx,%rbx,8),%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%rcx,%r8,8)
	jmp    2acc6
	nopl   (%rax)
2ad90:
	lea    0x0(,%rax,8),%rcx
	add    %r13,%rcx
	movsd  (%rcx,%rbx,8),%xmm1
	cmpq   $0x3,-0x8(%rsp)
	jae    2adc0
	xor    %ebp,%ebp
	mov    -0x28(%rsp),%rdx
	jmp    2ae28
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax,%rax,1)
2adc0:
	xor    %ebp,%ebp
	mov    -0x28(%rsp),%rdx
	mov    -0x10(%rsp),%rdi
	nopl   0x0(%rax)
2add0:
	movsd  -0x18(%r15,%rbp,8),%xmm2
	mulsd  %xmm2,%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%rcx,%rbx,8)
	movsd  -0x10(%r15,%rbp,8),%xmm2
	mulsd  %xmm2,%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%rcx,%rbx,8)
	movsd  -0x8(%r15,%rbp,8),%xmm2
	mulsd  %xmm2,%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%rcx,%rbx,8)
	movsd  (%r15,%rbp,8),%xmm2
	mulsd  %xmm2,%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%rcx,%rbx,8)
	add    $0x4,%rbp
	cmp    %rbp,%rdi
	jne    2add0
2ae28:
	test   $0x3,%al
	je     2ae5b
	lea    (%rdx,%rbp,8),%rdi
	xor    %ebp,%ebp
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax)
2ae40:
	movsd  (%rdi,%rbp,8),%xmm2
	mulsd  %xmm2,%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%rcx,%rbx,8)
	add    $0x1,%rbp
	cmp    %rbp,%r14
	jne    2ae40
2ae5b:
	mov    -0x20(%rsp),%rbp
	lea    0x0(,%rax,8),%rcx
	add    %r13,%rcx
	movsd  (%rcx,%rbx,8),%xmm1
	ucomisd %xmm1,%xmm0
	jb     2ac5c
2ae7a:
	add    $0x1,%rax
	jmp    2b078
2ae83:
	test   %rbp,%rbp
	jle    2b076
	lea    0x0(,%r11,8),%r12
	add    %r13,%r12
	mov    %r11,%r14
	shl    $0x4,%r14
	xorpd  %xmm0,%xmm0
	mov    %r13,%r15
	mov    %r12,-0x28(%rsp)
	xor    %eax,%eax
	nopl   0x0(%rax)
2aeb0:
	test   %rax,%rax
	je     2afd0
	mov    %rax,%r10
	and    $0xfffffffffffffffe,%r10
	lea    0x0(,%rax,8),%rbx
	add    %r13,%rbx
	mov    %r13,%rcx
	mov    -0x28(%rsp),%rsi
	xor    %r9d,%r9d
	jmp    2af10
	nopl   0x0(%rax,%rax,1)
2aee0:
	movsd  (%rbx),%xmm1
	xor    %edi,%edi
2aee6:
	lea    0x0(,%r9,8),%rdx
	add    %r13,%rdx
	divsd  (%rdx,%rdi,8),%xmm1
	movsd  %xmm1,(%rbx,%rdi,8)
	add    $0x1,%r9
	add    $0x8,%rsi
	add    $0x8,%rcx
	cmp    %rax,%r9
	je     2afb0
2af10:
	test   %r9,%r9
	je     2aee0
	mov    %r9,%rdi
	imul   %r11,%rdi
	movsd  (%rbx,%rdi,8),%xmm1
	cmp    $0x1,%r9
	jne    2af30
	xor    %edx,%edx
	jmp    2af76
	nopl   0x0(%rax,%rax,1)
2af30:
	mov    %r9,%rbp
	and    $0xfffffffffffffffe,%rbp
	xor    %r8d,%r8d
	xor    %edx,%edx
	nopl   0x0(%rax)
2af40:
	movsd  (%rcx,%r8,1),%xmm2
	mulsd  (%r15,%r8,1),%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%rbx,%rdi,8)
	movsd  (%rsi,%r8,1),%xmm2
	mulsd  (%r12,%r8,1),%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%rbx,%rdi,8)
	add    $0x2,%rdx
	add    %r14,%r8
	cmp    %rdx,%rbp
	jne    2af40
2af76:
	test   $0x1,%r9b
	je     2aee6
	lea    0x0(,%r9,8),%rbp
	add    %r13,%rbp
	imul   %r11,%rdx
	movsd  0x0(%rbp,%rdx,8),%xmm2
	mulsd  (%rbx,%rdx,8),%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%rbx,%rdi,8)
	jmp    2aee6
	nopl   0x0(%rax,%rax,1)
2afb0:
	mov    %rax,%rcx
	imul   %r11,%rcx
	movsd  (%rbx,%rcx,8),%xmm1
	cmp    $0x1,%rax
	jne    2afe0
	xor    %edx,%edx
	jmp    2b022
	cs nopw 0x0(%rax,%rax,1)
2afd0:
	xor    %ecx,%ecx
	jmp    2b03c
	cs nopw 0x0(%rax,%rax,1)
	xchg   %ax,%ax
2afe0:
	xor    %esi,%esi
	xor    %edx,%edx
	cs nopw 0x0(%rax,%rax,1)
	xchg   %ax,%ax
2aff0:
	movsd  (%r15,%rsi,1),%xmm2
	mulsd  %xmm2,%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%rbx,%rcx,8)
	movsd  (%r12,%rsi,1),%xmm2
	mulsd  %xmm2,%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%rbx,%rcx,8)
	add    $0x2,%rdx
	add    %r14,%rsi
	cmp    %rdx,%r10
	jne    2aff0
2b022:
	test   $0x1,%al
	je     2b03c
	imul   %r11,%rdx
	movsd  (%rbx,%rdx,8),%xmm2
	mulsd  %xmm2,%xmm2
	subsd  %xmm2,%xmm1
	movsd  %xmm1,(%rbx,%rcx,8)
2b03c:
	lea    0x0(,%rax,8),%rdx
	add    %r13,%rdx
	movsd  (%rdx,%rcx,8),%xmm1
	ucomisd %xmm1,%xmm0
	jae    2ae7a
	sqrtsd %xmm1,%xmm1
	movsd  %xmm1,(%rdx,%rcx,8)
	add    $0x1,%rax
	add    $0x8,%r12
	add    $0x8,%r15
	cmp    -0x20(%rsp),%rax
	jne    2aeb0
2b076:
	xor    %eax,%eax
2b078:
	pop    %rbx
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	pop    %rbp
	ret
	cs nopw 0x0(%rax,%rax,1)
	nopl   (%rax)
