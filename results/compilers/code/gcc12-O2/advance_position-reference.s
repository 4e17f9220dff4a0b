00000000000314a0 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::_FUN(void const*, long, long)>:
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
	jge    3150a
	mov    0x8(%r9),%rdx
	mov    (%rdx),%rsi
	mov    0x10(%rdx),%rdi
	nopw   0x0(%rax,%rax,1)
314e8:
	movsd  (%rdi,%rcx,8),%xmm0
	mulsd  0x8(%rdx),%xmm0
	mulsd  0x18(%rdx),%xmm0
	addsd  (%rsi,%rcx,8),%xmm0
	movsd  %xmm0,(%rsi,%rcx,8)
	add    $0x1,%rcx
	cmp    %rcx,%rax
	jne    314e8
3150a:
	ret
	nopl   0x0(%rax,%rax,1)

0000000000031510 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::_FUN(void const*, long, long)>:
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
	cmovle %rax,%rcx
	cmp    %rcx,%rdi
	jge    31651
	push   %r14
	mov    %rdi,%r11
	movsd  0x2c68(%rip),%xmm3        # 341c0
	push   %r13
	movsd  0x2b7e(%rip),%xmm2        # 340e0
	shl    $0x6,%r11
	push   %r12
	mov    %rcx,%r12
	push   %rbp
	shl    $0x6,%r12
	push   %rbx
	mov    0x8(%r9),%rcx
	lea    (%rdi,%rdi,2),%rbx
	shl    $0x9,%rbx
	mov    0x8(%rcx),%rax
	lea    (%rax,%rdi,4),%rbp
	nopl   (%rax)
31588:
	movslq 0x0(%rbp),%rdi
	mov    %r11,%rdx
	add    %r11,%rdi
	cmp    %rdi,%r11
	jge    31630
	mov    0x10(%rcx),%r10
	mov    0x30(%rcx),%rsi
	mov    %rbx,%rax
	mov    0x28(%rcx),%r9
	mov    0x18(%rcx),%r8
	movslq (%r10,%rdx,4),%r13
	test   %r13,%r13
	js     3160e
	nopw   0x0(%rax,%rax,1)
315c0:
	cmp    %r8,%r13
	jge    3160e
	mov    0x20(%rcx),%r14
	movapd %xmm2,%xmm1
	divsd  (%r14,%r13,8),%xmm1
315d3:
	lea    0x18(%rax),%r13
315d7:
	movsd  (%r9,%rax,1),%xmm0
	mulsd  0x38(%rcx),%xmm0
	mulsd  %xmm1,%xmm0
	addsd  (%rsi,%rax,1),%xmm0
	movsd  %xmm0,(%rsi,%rax,1)
	add    $0x8,%rax
	cmp    %rax,%r13
	jne    315d7
	add    $0x1,%rdx
	cmp    %rdi,%rdx
	je     31630
	mov    %r13,%rax
	movslq (%r10,%rdx,4),%r13
	test   %r13,%r13
	jns    315c0
3160e:
	movapd %xmm3,%xmm1
	cmp    $0x1,%r8
	jne    315d3
	mov    0x20(%rcx),%r13
	movapd %xmm2,%xmm1
	divsd  0x0(%r13),%xmm1
	jmp    315d3
	nopl   0x0(%rax,%rax,1)
31630:
	add    $0x40,%r11
	add    $0x4,%rbp
	add    $0x600,%rbx
	cmp    %r11,%r12
	jne    31588
	pop    %rbx
	pop    %rbp
	pop    %r12
	pop    %r13
	pop    %r14
	ret
31651:
	ret
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax)

0000000000031930 <long hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)>:
	push   %r14
	push   %r13
	push   %r12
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
	call   31d30 <hotloop::kernels::available_threads()>
	cmp    $0x1,%rax
	je     319bb
	mov    %rax,%rdi
	lea    0x10(%rsp),%rdx
	lea    -0x497(%rip),%rsi        # 31510 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::_FUN(void const*, long, long)>
	call   31da0 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
319ac:
	add    $0x60,%rsp
	xor    %eax,%eax
	pop    %rbx
	pop    %rbp
	pop    %r12
	pop    %r13
	pop    %r14
	ret
319bb:
	mov    0x10(%rsp),%rax
	mov    (%rax),%r13
	xor    %eax,%eax
	test   %r13,%r13
	cmovle %r13,%rax
	cmp    %rax,%r13
	jle    319ac
	mov    0x18(%rsp),%rsi
	lea    (%rax,%rax,2),%rbp
	mov    %rax,%rbx
	shl    $0x6,%r13
	shl    $0x9,%rbp
	movsd  0x27d3(%rip),%xmm3        # 341c0
	movsd  0x26eb(%rip),%xmm2        # 340e0
	shl    $0x6,%rbx
	mov    0x8(%rsi),%rdx
	add    $0x18,%rbp
	lea    (%rdx,%rax,4),%r12
	nopl   (%rax)
31a08:
	movslq (%r12),%r9
	mov    %rbx,%rdi
	add    %rbx,%r9
	cmp    %r9,%rbx
	jge    31a7f
	mov    0x10(%rsi),%r11
	mov    0x30(%rsi),%rcx
	mov    %rbp,%rdx
	mov    0x28(%rsi),%r8
	mov    0x18(%rsi),%r10
	nopw   0x0(%rax,%rax,1)
31a30:
	movslq (%r11,%rdi,4),%rax
	test   %rax,%rax
	js     31ab0
	cmp    %r10,%rax
	jge    31ab0
	mov    0x20(%rsi),%r14
	movapd %xmm2,%xmm1
	divsd  (%r14,%rax,8),%xmm1
31a4c:
	lea    -0x18(%rdx),%rax
31a50:
	movsd  (%r8,%rax,1),%xmm0
	mulsd  0x38(%rsi),%xmm0
	mulsd  %xmm1,%xmm0
	addsd  (%rcx,%rax,1),%xmm0
	movsd  %xmm0,(%rcx,%rax,1)
	add    $0x8,%rax
	cmp    %rax,%rdx
	jne    31a50
	add    $0x1,%rdi
	add    $0x18,%rdx
	cmp    %rdi,%r9
	jne    31a30
31a7f:
	add    $0x40,%rbx
	add    $0x4,%r12
	add    $0x600,%rbp
	cmp    %rbx,%r13
	jne    31a08
	add    $0x60,%rsp
	xor    %eax,%eax
	pop    %rbx
	pop    %rbp
	pop    %r12
	pop    %r13
	pop    %r14
	ret
	cs nopw 0x0(%rax,%rax,1)
31ab0:
	movapd %xmm3,%xmm1
	cmp    $0x1,%r10
	jne    31a4c
	mov    0x20(%rsi),%rax
	movapd %xmm2,%xmm1
	divsd  (%rax),%xmm1
	jmp    31a4c
	nopl   0x0(%rax,%rax,1)

0000000000031ba0 <long hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)>:
	sub    $0x48,%rsp
	movapd %xmm0,%xmm2
	movsd  0x2530(%rip),%xmm0        # 340e0
	lea    (%rdi,%rdi,2),%rax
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
	call   31d30 <hotloop::kernels::available_threads()>
	cmp    $0x1,%rax
	je     31c20
	mov    %rax,%rdi
	lea    0x10(%rsp),%rdx
	lea    -0x76a(%rip),%rsi        # 314a0 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::_FUN(void const*, long, long)>
	call   31da0 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
31c0f:
	xor    %eax,%eax
	add    $0x48,%rsp
	ret
	cs nopw 0x0(%rax,%rax,1)
31c20:
	mov    0x10(%rsp),%rax
	mov    (%rax),%rsi
	xor    %eax,%eax
	test   %rsi,%rsi
	cmovle %rsi,%rax
	cmp    %rax,%rsi
	jle    31c0f
	mov    0x18(%rsp),%rdx
	mov    (%rdx),%rcx
	mov    0x10(%rdx),%rdi
	nopw   0x0(%rax,%rax,1)
31c48:
	movsd  (%rdi,%rax,8),%xmm0
	mulsd  0x8(%rdx),%xmm0
	mulsd  0x18(%rdx),%xmm0
	addsd  (%rcx,%rax,8),%xmm0
	movsd  %xmm0,(%rcx,%rax,8)
	add    $0x1,%rax
	cmp    %rax,%rsi
	jne    31c48
	xor    %eax,%eax
	add    $0x48,%rsp
	ret
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax,%rax,1)
