0000000000003c46 <long hotloop::kernels::(anonymous namespace)::factor_by_rows<hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)::{lambda(long, long)#1}>(long, hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)::{lambda(long, long)#1} const&)>:
	push   %rbp
	mov    %rsp,%rbp
	push   %rbx
	sub    $0x58,%rsp
	mov    %rdi,-0x48(%rbp)
	mov    %rsi,-0x50(%rbp)
	movq   $0x0,-0x18(%rbp)
	jmp    3e56
3c64:
	movq   $0x0,-0x20(%rbp)
	jmp    3d3c
3c71:
	movq   $0x0,-0x28(%rbp)
	jmp    3ce9
3c7b:
	mov    -0x28(%rbp),%rdx
	mov    -0x18(%rbp),%rcx
	mov    -0x50(%rbp),%rax
	mov    %rcx,%rsi
	mov    %rax,%rdi
	call   460c <hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)::{lambda(long, long)#1}::operator()(long, long) const>
	movsd  (%rax),%xmm4
	movsd  %xmm4,-0x58(%rbp)
	mov    -0x28(%rbp),%rdx
	mov    -0x20(%rbp),%rcx
	mov    -0x50(%rbp),%rax
	mov    %rcx,%rsi
	mov    %rax,%rdi
	call   460c <hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)::{lambda(long, long)#1}::operator()(long, long) const>
	movsd  (%rax),%xmm0
	mulsd  -0x58(%rbp),%xmm0
	movsd  %xmm0,-0x58(%rbp)
	mov    -0x20(%rbp),%rdx
	mov    -0x18(%rbp),%rcx
	mov    -0x50(%rbp),%rax
	mov    %rcx,%rsi
	mov    %rax,%rdi
	call   460c <hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)::{lambda(long, long)#1}::operator()(long, long) const>
	movsd  (%rax),%xmm0
	subsd  -0x58(%rbp),%xmm0
	movsd  %xmm0,(%rax)
	addq   $0x1,-0x28(%rbp)
3ce9:
	mov    -0x28(%rbp),%rax
	cmp    -0x20(%rbp),%rax
	jl     3c7b
	mov    -0x20(%rbp),%rdx
	mov    -0x20(%rbp),%rcx
	mov    -0x50(%rbp),%rax
	mov    %rcx,%rsi
	mov    %rax,%rdi
	call   460c <hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)::{lambda(long, long)#1}::operator()(long, long) const>
	movsd  (%rax),%xmm5
	movsd  %xmm5,-0x58(%rbp)
	mov    -0x20(%rbp),%rdx
	mov    -0x18(%rbp),%rcx
	mov    -0x50(%rbp),%rax
	mov    %rcx,%rsi
	mov    %rax,%rdi
	call   460c <hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)::{lambda(long, long)#1}::operator()(long, long) const>
	movsd  (%rax),%xmm0
	divsd  -0x58(%rbp),%xmm0
	movsd  %xmm0,(%rax)
	addq   $0x1,-0x20(%rbp)
3d3c:
	mov    -0x20(%rbp),%rax
	cmp    -0x18(%rbp),%rax
	jl     3c71
	movq   $0x0,-0x30(%rbp)
	jmp    3dc2
3d54:
	mov    -0x30(%rbp),%rdx
	mov    -0x18(%rbp),%rcx
	mov    -0x50(%rbp),%rax
	mov    %rcx,%rsi
	mov    %rax,%rdi
	call   460c <hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)::{lambda(long, long)#1}::operator()(long, long) const>
	movsd  (%rax),%xmm6
	movsd  %xmm6,-0x58(%rbp)
	mov    -0x30(%rbp),%rdx
	mov    -0x18(%rbp),%rcx
	mov    -0x50(%rbp),%rax
	mov    %rcx,%rsi
	mov    %rax,%rdi
	call   460c <hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)::{lambda(long, long)#1}::operator()(long, long) const>
	movsd  (%rax),%xmm0
	mulsd  -0x58(%rbp),%xmm0
	movsd  %xmm0,-0x58(%rbp)
	mov    -0x18(%rbp),%rdx
	mov    -0x18(%rbp),%rcx
	mov    -0x50(%rbp),%rax
	mov    %rcx,%rsi
	mov    %rax,%rdi
	call   460c <hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)::{lambda(long, long)#1}::operator()(long, long) const>
	movsd  (%rax),%xmm0
	subsd  -0x58(%rbp),%xmm0
	movsd  %xmm0,(%rax)
	addq   $0x1,-0x30(%rbp)
3dc2:
	mov    -0x30(%rbp),%rax
	cmp    -0x18(%rbp),%rax
	jl     3d54
	mov    -0x18(%rbp),%rdx
	mov    -0x18(%rbp),%rcx
	mov    -0x50(%rbp),%rax
	mov    %rcx,%rsi
	mov    %rax,%rdi
	call   460c <hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)::{lambda(long, long)#1}::operator()(long, long) const>
	movsd  (%rax),%xmm0
	pxor   %xmm1,%xmm1
	comisd %xmm1,%xmm0
	seta   %al
	xor    $0x1,%eax
	test   %al,%al
	je     3e03
	mov    -0x18(%rbp),%rax
	add    $0x1,%rax
	jmp    3e69
3e03:
	mov    -0x18(%rbp),%rdx
	mov    -0x18(%rbp),%rcx
	mov    -0x50(%rbp),%rax
	mov    %rcx,%rsi
	mov    %rax,%rdi
	call   460c <hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)::{lambda(long, long)#1}::operator()(long, long) const>
	movsd  (%rax),%xmm0
	movsd  %xmm0,-0x38(%rbp)
	mov    -0x38(%rbp),%rax
	movq   %rax,%xmm0
	call   3140 <sqrt@plt>
	movq   %xmm0,%rbx
	nop
	mov    -0x18(%rbp),%rdx
	mov    -0x18(%rbp),%rcx
	mov    -0x50(%rbp),%rax
	mov    %rcx,%rsi
	mov    %rax,%rdi
	call   460c <hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)::{lambda(long, long)#1}::operator()(long, long) const>
	mov    %rbx,(%rax)
	addq   $0x1,-0x18(%rbp)
3e56:
	mov    -0x18(%rbp),%rax
	cmp    -0x48(%rbp),%rax
	jl     3c64
	mov    $0x0,%eax
3e69:
	mov    -0x8(%rbp),%rbx
	leave
	ret

0000000000003e6f <long hotloop::kernels::(anonymous namespace)::factor_by_rows<hotloop::kernels::Matrix<double> >(long, hotloop::kernels::Matrix<double> const&)>:
	push   %rbp
	mov    %rsp,%rbp
	sub    $0x250,%rsp
	mov    %rdi,-0x248(%rbp)
	mov    %rsi,-0x250(%rbp)
	movq   $0x0,-0x8(%rbp)
	jmp    44b5
3e95:
	movq   $0x0,-0x10(%rbp)
	jmp    4121
3ea2:
	movq   $0x0,-0x18(%rbp)
	jmp    3ffe
3eaf:
	mov    -0x250(%rbp),%rax
	mov    %rax,-0x88(%rbp)
	mov    -0x8(%rbp),%rax
	mov    %rax,-0x90(%rbp)
	mov    -0x18(%rbp),%rax
	mov    %rax,-0x98(%rbp)
	mov    -0x88(%rbp),%rax
	mov    %rax,-0xa0(%rbp)
	mov    -0x90(%rbp),%rax
	mov    %rax,-0xa8(%rbp)
	mov    -0x98(%rbp),%rax
	mov    %rax,-0xb0(%rbp)
	mov    -0xa0(%rbp),%rax
	mov    (%rax),%rdx
	mov    -0xa0(%rbp),%rax
	mov    0x18(%rax),%rax
	imul   -0xb0(%rbp),%rax
	mov    %rax,%rcx
	mov    -0xa8(%rbp),%rax
	add    %rcx,%rax
	shl    $0x3,%rax
	add    %rdx,%rax
	nop
	movsd  (%rax),%xmm1
	mov    -0x250(%rbp),%rax
	mov    %rax,-0x58(%rbp)
	mov    -0x10(%rbp),%rax
	mov    %rax,-0x60(%rbp)
	mov    -0x18(%rbp),%rax
	mov    %rax,-0x68(%rbp)
	mov    -0x58(%rbp),%rax
	mov    %rax,-0x70(%rbp)
	mov    -0x60(%rbp),%rax
	mov    %rax,-0x78(%rbp)
	mov    -0x68(%rbp),%rax
	mov    %rax,-0x80(%rbp)
	mov    -0x70(%rbp),%rax
	mov    (%rax),%rdx
	mov    -0x70(%rbp),%rax
	mov    0x18(%rax),%rax
	imul   -0x80(%rbp),%rax
	mov    %rax,%rcx
	mov    -0x78(%rbp),%rax
	add    %rcx,%rax
	shl    $0x3,%rax
	add    %rdx,%rax
	nop
	movsd  (%rax),%xmm0
	mulsd  %xmm0,%xmm1
	mov    -0x250(%rbp),%rax
	mov    %rax,-0x28(%rbp)
	mov    -0x8(%rbp),%rax
	mov    %rax,-0x30(%rbp)
	mov    -0x10(%rbp),%rax
	mov    %rax,-0x38(%rbp)
	mov    -0x28(%rbp),%rax
	mov    %rax,-0x40(%rbp)
	mov    -0x30(%rbp),%rax
	mov    %rax,-0x48(%rbp)
	mov    -0x38(%rbp),%rax
	mov    %rax,-0x50(%rbp)
	mov    -0x40(%rbp),%rax
	mov    (%rax),%rdx
	mov    -0x40(%rbp),%rax
	mov    0x18(%rax),%rax
	imul   -0x50(%rbp),%rax
	mov    %rax,%rcx
	mov    -0x48(%rbp),%rax
	add    %rcx,%rax
	shl    $0x3,%rax
	add    %rdx,%rax
	nop
	movsd  (%rax),%xmm0
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax)
	addq   $0x1,-0x18(%rbp)
3ffe:
	mov    -0x18(%rbp),%rax
	cmp    -0x10(%rbp),%rax
	jl     3eaf
	mov    -0x250(%rbp),%rax
	mov    %rax,-0xe8(%rbp)
	mov    -0x10(%rbp),%rax
	mov    %rax,-0xf0(%rbp)
	mov    -0x10(%rbp),%rax
	mov    %rax,-0xf8(%rbp)
	mov    -0xe8(%rbp),%rax
	mov    %rax,-0x100(%rbp)
	mov    -0xf0(%rbp),%rax
	mov    %rax,-0x108(%rbp)
	mov    -0xf8(%rbp),%rax
	mov    %rax,-0x110(%rbp)
	mov    -0x100(%rbp),%rax
	mov    (%rax),%rdx
	mov    -0x100(%rbp),%rax
	mov    0x18(%rax),%rax
	imul   -0x110(%rbp),%rax
	mov    %rax,%rcx
	mov    -0x108(%rbp),%rax
	add    %rcx,%rax
	shl    $0x3,%rax
	add    %rdx,%rax
	nop
	movsd  (%rax),%xmm1
	mov    -0x250(%rbp),%rax
	mov    %rax,-0xb8(%rbp)
	mov    -0x8(%rbp),%rax
	mov    %rax,-0xc0(%rbp)
	mov    -0x10(%rbp),%rax
	mov    %rax,-0xc8(%rbp)
	mov    -0xb8(%rbp),%rax
	mov    %rax,-0xd0(%rbp)
	mov    -0xc0(%rbp),%rax
	mov    %rax,-0xd8(%rbp)
	mov    -0xc8(%rbp),%rax
	mov    %rax,-0xe0(%rbp)
	mov    -0xd0(%rbp),%rax
	mov    (%rax),%rdx
	mov    -0xd0(%rbp),%rax
	mov    0x18(%rax),%rax
	imul   -0xe0(%rbp),%rax
	mov    %rax,%rcx
	mov    -0xd8(%rbp),%rax
	add    %rcx,%rax
	shl    $0x3,%rax
	add    %rdx,%rax
	nop
	movsd  (%rax),%xmm0
	divsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax)
	addq   $0x1,-0x10(%rbp)
4121:
	mov    -0x10(%rbp),%rax
	cmp    -0x8(%rbp),%rax
	jl     3ea2
	movq   $0x0,-0x20(%rbp)
	jmp    42d9
413c:
	mov    -0x250(%rbp),%rax
	mov    %rax,-0x178(%rbp)
	mov    -0x8(%rbp),%rax
	mov    %rax,-0x180(%rbp)
	mov    -0x20(%rbp),%rax
	mov    %rax,-0x188(%rbp)
	mov    -0x178(%rbp),%rax
	mov    %rax,-0x190(%rbp)
	mov    -0x180(%rbp),%rax
	mov    %rax,-0x198(%rbp)
	mov    -0x188(%rbp),%rax
	mov    %rax,-0x1a0(%rbp)
	mov    -0x190(%rbp),%rax
	mov    (%rax),%rdx
	mov    -0x190(%rbp),%rax
	mov    0x18(%rax),%rax
	imul   -0x1a0(%rbp),%rax
	mov    %rax,%rcx
	mov    -0x198(%rbp),%rax
	add    %rcx,%rax
	shl    $0x3,%rax
	add    %rdx,%rax
	nop
	movsd  (%rax),%xmm1
	mov    -0x250(%rbp),%rax
	mov    %rax,-0x148(%rbp)
	mov    -0x8(%rbp),%rax
	mov    %rax,-0x150(%rbp)
	mov    -0x20(%rbp),%rax
	mov    %rax,-0x158(%rbp)
	mov    -0x148(%rbp),%rax
	mov    %rax,-0x160(%rbp)
	mov    -0x150(%rbp),%rax
	mov    %rax,-0x168(%rbp)
	mov    -0x158(%rbp),%rax
	mov    %rax,-0x170(%rbp)
	mov    -0x160(%rbp),%rax
	mov    (%rax),%rdx
	mov    -0x160(%rbp),%rax
	mov    0x18(%rax),%rax
	imul   -0x170(%rbp),%rax
	mov    %rax,%rcx
	mov    -0x168(%rbp),%rax
	add    %rcx,%rax
	shl    $0x3,%rax
	add    %rdx,%rax
	nop
	movsd  (%rax),%xmm0
	mulsd  %xmm0,%xmm1
	mov    -0x250(%rbp),%rax
	mov    %rax,-0x118(%rbp)
	mov    -0x8(%rbp),%rax
	mov    %rax,-0x120(%rbp)
	mov    -0x8(%rbp),%rax
	mov    %rax,-0x128(%rbp)
	mov    -0x118(%rbp),%rax
	mov    %rax,-0x130(%rbp)
	mov    -0x120(%rbp),%rax
	mov    %rax,-0x138(%rbp)
	mov    -0x128(%rbp),%rax
	mov    %rax,-0x140(%rbp)
	mov    -0x130(%rbp),%rax
	mov    (%rax),%rdx
	mov    -0x130(%rbp),%rax
	mov    0x18(%rax),%rax
	imul   -0x140(%rbp),%rax
	mov    %rax,%rcx
	mov    -0x138(%rbp),%rax
	add    %rcx,%rax
	shl    $0x3,%rax
	add    %rdx,%rax
	nop
	movsd  (%rax),%xmm0
	subsd  %xmm1,%xmm0
	movsd  %xmm0,(%rax)
	addq   $0x1,-0x20(%rbp)
42d9:
	mov    -0x20(%rbp),%rax
	cmp    -0x8(%rbp),%rax
	jl     413c
	mov    -0x250(%rbp),%rax
	mov    %rax,-0x1a8(%rbp)
	mov    -0x8(%rbp),%rax
	mov    %rax,-0x1b0(%rbp)
	mov    -0x8(%rbp),%rax
	mov    %rax,-0x1b8(%rbp)
	mov    -0x1a8(%rbp),%rax
	mov    %rax,-0x1c0(%rbp)
	mov    -0x1b0(%rbp),%rax
	mov    %rax,-0x1c8(%rbp)
	mov    -0x1b8(%rbp),%rax
	mov    %rax,-0x1d0(%rbp)
	mov    -0x1c0(%rbp),%rax
	mov    (%rax),%rdx
	mov    -0x1c0(%rbp),%rax
	mov    0x18(%rax),%rax
	imul   -0x1d0(%rbp),%rax
	mov    %rax,%rcx
	mov    -0x1c8(%rbp),%rax
	add    %rcx,%rax
	shl    $0x3,%rax
	add    %rdx,%rax
	nop
	movsd  (%rax),%xmm0
	pxor   %xmm1,%xmm1
	comisd %xmm1,%xmm0
	seta   %al
	xor    $0x1,%eax
	test   %al,%al
	je     438a
	mov    -0x8(%rbp),%rax
	add    $0x1,%rax
	jmp    44cb
438a:
	mov    -0x250(%rbp),%rax
	mov    %rax,-0x210(%rbp)
	mov    -0x8(%rbp),%rax
	mov    %rax,-0x218(%rbp)
	mov    -0x8(%rbp),%rax
	mov    %rax,-0x220(%rbp)
	mov    -0x210(%rbp),%rax
	mov    %rax,-0x228(%rbp)
	mov    -0x218(%rbp),%rax
	mov    %rax,-0x230(%rbp)
	mov    -0x220(%rbp),%rax
	mov    %rax,-0x238(%rbp)
	mov    -0x228(%rbp),%rax
	mov    (%rax),%rdx
	mov    -0x228(%rbp),%rax
	mov    0x18(%rax),%rax
	imul   -0x238(%rbp),%rax
	mov    %rax,%rcx
	mov    -0x230(%rbp),%rax
	add    %rcx,%rax
	shl    $0x3,%rax
	add    %rdx,%rax
	nop
	movsd  (%rax),%xmm0
	movsd  %xmm0,-0x208(%rbp)
	mov    -0x208(%rbp),%rax
	movq   %rax,%xmm0
	call   3140 <sqrt@plt>
	movq   %xmm0,%rax
	nop
	mov    -0x250(%rbp),%rdx
	mov    %rdx,-0x1d8(%rbp)
	mov    -0x8(%rbp),%rdx
	mov    %rdx,-0x1e0(%rbp)
	mov    -0x8(%rbp),%rdx
	mov    %rdx,-0x1e8(%rbp)
	mov    -0x1d8(%rbp),%rdx
	mov    %rdx,-0x1f0(%rbp)
	mov    -0x1e0(%rbp),%rdx
	mov    %rdx,-0x1f8(%rbp)
	mov    -0x1e8(%rbp),%rdx
	mov    %rdx,-0x200(%rbp)
	mov    -0x1f0(%rbp),%rdx
	mov    (%rdx),%rcx
	mov    -0x1f0(%rbp),%rdx
	mov    0x18(%rdx),%rdx
	imul   -0x200(%rbp),%rdx
	mov    %rdx,%rsi
	mov    -0x1f8(%rbp),%rdx
	add    %rsi,%rdx
	shl    $0x3,%rdx
	add    %rcx,%rdx
	nop
	mov    %rax,(%rdx)
	addq   $0x1,-0x8(%rbp)
44b5:
	mov    -0x8(%rbp),%rax
	cmp    -0x248(%rbp),%rax
	jl     3e95
	mov    $0x0,%eax
44cb:
	leave
	ret

0000000000004538 <long hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)>:
	push   %rbp
	mov    %rsp,%rbp
	sub    $0x30,%rsp
	mov    %edi,-0x24(%rbp)
	mov    %rsi,-0x30(%rbp)
	cmpl   $0x1,-0x24(%rbp)
	jne    4589
	mov    -0x30(%rbp),%rcx
	mov    (%rcx),%rax
	mov    0x8(%rcx),%rdx
	mov    %rax,-0x20(%rbp)
	mov    %rdx,-0x18(%rbp)
	mov    0x10(%rcx),%rax
	mov    0x18(%rcx),%rdx
	mov    %rax,-0x10(%rbp)
	mov    %rdx,-0x8(%rbp)
	mov    -0x30(%rbp),%rax
	mov    0x8(%rax),%rax
	lea    -0x20(%rbp),%rdx
	mov    %rdx,%rsi
	mov    %rax,%rdi
	call   3c46 <long hotloop::kernels::(anonymous namespace)::factor_by_rows<hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)::{lambda(long, long)#1}>(long, hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)::{lambda(long, long)#1} const&)>
	jmp    45a1
4589:
	mov    -0x30(%rbp),%rax
	mov    0x8(%rax),%rax
	mov    -0x30(%rbp),%rdx
	mov    %rdx,%rsi
	mov    %rax,%rdi
	call   3e6f <long hotloop::kernels::(anonymous namespace)::factor_by_rows<hotloop::kernels::Matrix<double> >(long, hotloop::kernels::Matrix<double> const&)>
	nop
45a1:
	leave
	ret
	nop

000000000000460c <hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)::{lambda(long, long)#1}::operator()(long, long) const>:
	push   %rbp
	mov    %rsp,%rbp
	mov    %rdi,-0x38(%rbp)
	mov    %rsi,-0x40(%rbp)
	mov    %rdx,-0x48(%rbp)
	mov    -0x38(%rbp),%rax
	mov    %rax,-0x8(%rbp)
	mov    -0x48(%rbp),%rax
	mov    %rax,-0x10(%rbp)
	mov    -0x40(%rbp),%rax
	mov    %rax,-0x18(%rbp)
	mov    -0x8(%rbp),%rax
	mov    %rax,-0x20(%rbp)
	mov    -0x10(%rbp),%rax
	mov    %rax,-0x28(%rbp)
	mov    -0x18(%rbp),%rax
	mov    %rax,-0x30(%rbp)
	mov    -0x20(%rbp),%rax
	mov    (%rax),%rdx
	mov    -0x20(%rbp),%rax
	mov    0x18(%rax),%rax
	imul   -0x30(%rbp),%rax
	mov    %rax,%rcx
	mov    -0x28(%rbp),%rax
	add    %rcx,%rax
	shl    $0x3,%rax
	add    %rdx,%rax
	nop
	pop    %rbp
	ret
