000000000002e510 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::_FUN(void const*, long, long)>:
	mov    (%rdi),%rax
	mov    %rdx,%r8
	mov    %rdi,%r9
	mov    (%rax),%rcx
	imul   %rcx,%rsi
	mov    %rsi,%rax
	cqto
	idiv   %r8
	cmp    %rcx,%rax
	cmovg  %rcx,%rax
	mov    %rax,%rdi
	lea    (%rcx,%rsi,1),%rax
	cqto
	idiv   %r8
	cmp    %rcx,%rax
	cmovg  %rcx,%rax
	cmp    %rax,%rdi
	jge    2e665
	push   %r14
	lea    (%rdi,%rdi,2),%r10
	movsd  0x3c87(%rip),%xmm3        # 321e0
	push   %rbp
	movsd  0x3b6e(%rip),%xmm2        # 320d0
	shl    $0x9,%r10
	push   %rbx
	mov    0x8(%r9),%rcx
	mov    %rdi,%r9
	shl    $0x6,%r9
	mov    0x8(%rcx),%rdx
	lea    (%rdx,%rdi,4),%r11
	lea    (%rdx,%rax,4),%rbx
	xchg   %ax,%ax
2e580:
	movslq (%r11),%r8
	add    %r9,%r8
	cmp    %r8,%r9
	jge    2e648
	mov    0x10(%rcx),%rbp
	mov    0x30(%rcx),%rax
	mov    0x28(%rcx),%rdx
	mov    0x18(%rcx),%rdi
	lea    0x0(%rbp,%r9,4),%rsi
	add    %r10,%rax
	lea    0x0(%rbp,%r8,4),%r8
	add    %r10,%rdx
	jmp    2e623
	nopl   0x0(%rax)
2e5b8:
	cmp    %rdi,%rbp
	jge    2e62b
	mov    0x20(%rcx),%r14
	movapd %xmm2,%xmm1
	divsd  (%r14,%rbp,8),%xmm1
2e5cb:
	movsd  (%rdx),%xmm0
	add    $0x4,%rsi
	add    $0x18,%rax
	add    $0x18,%rdx
	mulsd  0x38(%rcx),%xmm0
	mulsd  %xmm1,%xmm0
	addsd  -0x18(%rax),%xmm0
	movsd  %xmm0,-0x18(%rax)
	movsd  -0x10(%rdx),%xmm0
	mulsd  0x38(%rcx),%xmm0
	mulsd  %xmm1,%xmm0
	addsd  -0x10(%rax),%xmm0
	movsd  %xmm0,-0x10(%rax)
	movsd  -0x8(%rdx),%xmm0
	mulsd  0x38(%rcx),%xmm0
	mulsd  %xmm1,%xmm0
	addsd  -0x8(%rax),%xmm0
	movsd  %xmm0,-0x8(%rax)
	cmp    %rsi,%r8
	je     2e648
2e623:
	movslq (%rsi),%rbp
	test   %rbp,%rbp
	jns    2e5b8
2e62b:
	movapd %xmm3,%xmm1
	cmp    $0x1,%rdi
	jne    2e5cb
	mov    0x20(%rcx),%rbp
	movapd %xmm2,%xmm1
	divsd  0x0(%rbp),%xmm1
	jmp    2e5cb
	nopl   0x0(%rax)
2e648:
	add    $0x4,%r11
	add    $0x40,%r9
	add    $0x600,%r10
	cmp    %r11,%rbx
	jne    2e580
	pop    %rbx
	pop    %rbp
	pop    %r14
	ret
2e665:
	ret
	cs nopw 0x0(%rax,%rax,1)

000000000002e800 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::_FUN(void const*, long, long)>:
	mov    (%rdi),%rax
	mov    %rdi,%r9
	mov    %rdx,%r8
	mov    (%rax),%rdi
	imul   %rdi,%rsi
	mov    %rsi,%rax
	cqto
	idiv   %r8
	cmp    %rdi,%rax
	cmovg  %rdi,%rax
	mov    %rax,%rcx
	lea    (%rdi,%rsi,1),%rax
	cqto
	idiv   %r8
	cmp    %rdi,%rax
	cmovg  %rdi,%rax
	cmp    %rax,%rcx
	jge    2e928
	push   %rbx
	mov    %rax,%r11
	mov    0x8(%r9),%rdx
	sub    %rcx,%r11
	mov    (%rdx),%rsi
	mov    0x10(%rdx),%rdi
	cmp    $0x1,%r11
	je     2e900
	lea    (%rsi,%rax,8),%r10
	lea    0x8(%rdx),%rbx
	lea    0x0(,%rcx,8),%r9
	cmp    %r10,%rbx
	lea    0x20(%rdx),%rbx
	lea    (%rsi,%r9,1),%r8
	setae  %r10b
	cmp    %rbx,%r8
	setae  %bl
	or     %bl,%r10b
	je     2e900
	lea    0x8(%rdi,%r9,1),%r10
	cmp    %r10,%r8
	je     2e900
	movsd  0x8(%rdx),%xmm1
	mulsd  0x18(%rdx),%xmm1
	mov    %r11,%r10
	add    %rdi,%r9
	shr    %r10
	xor    %eax,%eax
	shl    $0x4,%r10
	unpcklpd %xmm1,%xmm1
	nopl   0x0(%rax,%rax,1)
2e8b0:
	movupd (%r9,%rax,1),%xmm0
	movupd (%r8,%rax,1),%xmm2
	mulpd  %xmm1,%xmm0
	addpd  %xmm2,%xmm0
	movups %xmm0,(%r8,%rax,1)
	add    $0x10,%rax
	cmp    %rax,%r10
	jne    2e8b0
	mov    %r11,%rax
	and    $0xfffffffffffffffe,%rax
	add    %rax,%rcx
	and    $0x1,%r11d
	je     2e8fd
	movsd  0x8(%rdx),%xmm0
	mulsd  0x18(%rdx),%xmm0
	lea    (%rsi,%rcx,8),%rax
	mulsd  (%rdi,%rcx,8),%xmm0
	addsd  (%rax),%xmm0
	movsd  %xmm0,(%rax)
2e8fd:
	pop    %rbx
	ret
	nop
2e900:
	movsd  0x8(%rdx),%xmm0
	mulsd  0x18(%rdx),%xmm0
	mulsd  (%rdi,%rcx,8),%xmm0
	addsd  (%rsi,%rcx,8),%xmm0
	movsd  %xmm0,(%rsi,%rcx,8)
	add    $0x1,%rcx
	cmp    %rcx,%rax
	jne    2e900
	jmp    2e8fd
	nopl   0x0(%rax)
2e928:
	ret
	nopl   0x0(%rax)

000000000002eaf0 <long hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)>:
	push   %r14
	push   %rbp
	push   %rbx
	sub    $0x60,%rsp
	mov    0x30(%rdi),%rax
	movdqu (%rdi),%xmm4
	movsd  %xmm0,0x58(%rsp)
	movdqu 0x10(%rdi),%xmm5
	movdqu 0x20(%rdi),%xmm6
	mov    %rax,0x50(%rsp)
	mov    (%rdi),%rax
	movaps %xmm4,0x20(%rsp)
	mov    %rax,0x8(%rsp)
	lea    0x8(%rsp),%rax
	movq   %rax,%xmm0
	lea    0x20(%rsp),%rax
	movaps %xmm5,0x30(%rsp)
	movq   %rax,%xmm7
	movaps %xmm6,0x40(%rsp)
	punpcklqdq %xmm7,%xmm0
	movaps %xmm0,0x10(%rsp)
	call   2f100 <hotloop::kernels::available_threads()>
	cmp    $0x1,%rax
	je     2eb73
	mov    %rax,%rdi
	lea    0x10(%rsp),%rdx
	lea    -0x653(%rip),%rsi        # 2e510 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::_FUN(void const*, long, long)>
	call   2f170 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
2eb68:
	add    $0x60,%rsp
	xor    %eax,%eax
	pop    %rbx
	pop    %rbp
	pop    %r14
	ret
2eb73:
	mov    0x10(%rsp),%rax
	mov    (%rax),%rdx
	xor    %eax,%eax
	test   %rdx,%rdx
	cmovle %rdx,%rax
	cmp    %rax,%rdx
	jle    2eb68
	mov    0x18(%rsp),%rcx
	mov    %rax,%r9
	lea    (%rax,%rax,2),%r10
	movsd  0x3643(%rip),%xmm3        # 321e0
	movsd  0x352b(%rip),%xmm2        # 320d0
	shl    $0x6,%r9
	shl    $0x9,%r10
	mov    0x8(%rcx),%rsi
	lea    (%rsi,%rax,4),%r11
	lea    (%rsi,%rdx,4),%rbx
	nopl   0x0(%rax)
2ebc0:
	movslq (%r11),%r8
	add    %r9,%r8
	cmp    %r8,%r9
	jge    2ec88
	mov    0x10(%rcx),%rbp
	mov    0x30(%rcx),%rax
	mov    0x28(%rcx),%rdx
	mov    0x18(%rcx),%rdi
	lea    0x0(%rbp,%r9,4),%rsi
	add    %r10,%rax
	lea    0x0(%rbp,%r8,4),%r8
	add    %r10,%rdx
	jmp    2ec63
	nopl   0x0(%rax)
2ebf8:
	cmp    %rdi,%rbp
	jge    2ec6b
	mov    0x20(%rcx),%r14
	movapd %xmm2,%xmm1
	divsd  (%r14,%rbp,8),%xmm1
2ec0b:
	movsd  (%rdx),%xmm0
	add    $0x4,%rsi
	add    $0x18,%rax
	add    $0x18,%rdx
	mulsd  0x38(%rcx),%xmm0
	mulsd  %xmm1,%xmm0
	addsd  -0x18(%rax),%xmm0
	movsd  %xmm0,-0x18(%rax)
	movsd  -0x10(%rdx),%xmm0
	mulsd  0x38(%rcx),%xmm0
	mulsd  %xmm1,%xmm0
	addsd  -0x10(%rax),%xmm0
	movsd  %xmm0,-0x10(%rax)
	movsd  -0x8(%rdx),%xmm0
	mulsd  0x38(%rcx),%xmm0
	mulsd  %xmm1,%xmm0
	addsd  -0x8(%rax),%xmm0
	movsd  %xmm0,-0x8(%rax)
	cmp    %rsi,%r8
	je     2ec88
2ec63:
	movslq (%rsi),%rbp
	test   %rbp,%rbp
	jns    2ebf8
2ec6b:
	movapd %xmm3,%xmm1
	cmp    $0x1,%rdi
	jne    2ec0b
	mov    0x20(%rcx),%rbp
	movapd %xmm2,%xmm1
	divsd  0x0(%rbp),%xmm1
	jmp    2ec0b
	nopl   0x0(%rax)
2ec88:
	add    $0x4,%r11
	add    $0x40,%r9
	add    $0x600,%r10
	cmp    %r11,%rbx
	jne    2ebc0
	add    $0x60,%rsp
	xor    %eax,%eax
	pop    %rbx
	pop    %rbp
	pop    %r14
	ret
	nopl   0x0(%rax,%rax,1)

000000000002eeb0 <long hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)>:
	push   %rbx
	movapd %xmm0,%xmm2
	lea    (%rdi,%rdi,2),%rax
	sub    $0x40,%rsp
	movsd  0x320b(%rip),%xmm0        # 320d0
	mov    %rax,0x8(%rsp)
	lea    0x8(%rsp),%rax
	divsd  %xmm2,%xmm0
	mov    %rdx,0x20(%rsp)
	mov    %rsi,0x30(%rsp)
	movsd  %xmm1,0x28(%rsp)
	movsd  %xmm0,0x38(%rsp)
	movq   %rax,%xmm0
	lea    0x20(%rsp),%rax
	movq   %rax,%xmm3
	punpcklqdq %xmm3,%xmm0
	movaps %xmm0,0x10(%rsp)
	call   2f100 <hotloop::kernels::available_threads()>
	cmp    $0x1,%rax
	je     2ef30
	mov    %rax,%rdi
	lea    0x10(%rsp),%rdx
	lea    -0x71b(%rip),%rsi        # 2e800 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::_FUN(void const*, long, long)>
	call   2f170 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
2ef20:
	add    $0x40,%rsp
	xor    %eax,%eax
	pop    %rbx
	ret
	nopl   0x0(%rax,%rax,1)
2ef30:
	mov    0x10(%rsp),%rax
	mov    (%rax),%rcx
	xor    %eax,%eax
	test   %rcx,%rcx
	cmovle %rcx,%rax
	cmp    %rax,%rcx
	jle    2ef20
	mov    0x18(%rsp),%rdx
	mov    %rcx,%r11
	sub    %rax,%r11
	mov    (%rdx),%rsi
	mov    0x10(%rdx),%rdi
	cmp    $0x1,%r11
	je     2f020
	lea    (%rsi,%rcx,8),%r10
	lea    0x8(%rdx),%rbx
	lea    0x0(,%rax,8),%r9
	cmp    %r10,%rbx
	lea    0x20(%rdx),%rbx
	lea    (%rsi,%r9,1),%r8
	setae  %r10b
	cmp    %rbx,%r8
	setae  %bl
	or     %bl,%r10b
	je     2f020
	lea    0x8(%rdi,%r9,1),%r10
	cmp    %r10,%r8
	je     2f020
	movsd  0x8(%rdx),%xmm1
	mulsd  0x18(%rdx),%xmm1
	mov    %r11,%r10
	add    %rdi,%r9
	shr    %r10
	xor    %ecx,%ecx
	shl    $0x4,%r10
	unpcklpd %xmm1,%xmm1
	nopl   0x0(%rax,%rax,1)
2efc0:
	movupd (%r9,%rcx,1),%xmm0
	movupd (%r8,%rcx,1),%xmm4
	mulpd  %xmm1,%xmm0
	addpd  %xmm4,%xmm0
	movups %xmm0,(%r8,%rcx,1)
	add    $0x10,%rcx
	cmp    %rcx,%r10
	jne    2efc0
	mov    %r11,%rcx
	and    $0xfffffffffffffffe,%rcx
	add    %rax,%rcx
	and    $0x1,%r11d
	je     2ef20
	movsd  0x8(%rdx),%xmm0
	mulsd  0x18(%rdx),%xmm0
	lea    (%rsi,%rcx,8),%rax
	mulsd  (%rdi,%rcx,8),%xmm0
	addsd  (%rax),%xmm0
	movsd  %xmm0,(%rax)
	add    $0x40,%rsp
	xor    %eax,%eax
	pop    %rbx
	ret
	nopl   0x0(%rax)
2f020:
	movsd  0x8(%rdx),%xmm0
	mulsd  0x18(%rdx),%xmm0
	mulsd  (%rdi,%rax,8),%xmm0
	addsd  (%rsi,%rax,8),%xmm0
	movsd  %xmm0,(%rsi,%rax,8)
	add    $0x1,%rax
	cmp    %rax,%rcx
	jne    2f020
	jmp    2ef20
	nopw   0x0(%rax,%rax,1)
