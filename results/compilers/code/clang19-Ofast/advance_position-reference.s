0000000000026900 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>:
	mov    %rdx,%r8
	mov    (%rdi),%rax
	mov    (%rax),%r9
	mov    %r9,%rax
	imul   %rsi,%rax
	mov    %rax,%rcx
	or     %rdx,%rcx
	shr    $0x20,%rcx
	je     26926
	cqto
	idiv   %r8
	mov    %rax,%rcx
	jmp    2692d
26926:
	xor    %edx,%edx
	div    %r8d
	mov    %eax,%ecx
2692d:
	inc    %rsi
	imul   %r9,%rsi
	mov    %rsi,%rax
	or     %r8,%rax
	shr    $0x20,%rax
	je     2694a
	mov    %rsi,%rax
	cqto
	idiv   %r8
	jmp    26951
2694a:
	mov    %esi,%eax
	xor    %edx,%edx
	div    %r8d
26951:
	push   %rbp
	push   %r15
	push   %r14
	push   %r13
	push   %r12
	push   %rbx
	cmp    %rax,%r9
	cmovl  %r9,%rax
	cmp    %rax,%rcx
	jge    26a88
	mov    0x8(%rdi),%rdx
	mov    0x8(%rdx),%rsi
	mov    %rsi,-0x8(%rsp)
	mov    %rcx,%rdi
	shl    $0x7,%rdi
	lea    (%rdi,%rdi,2),%rdi
	add    $0x4,%rdi
	movsd  0x3779(%rip),%xmm0        # 2a108
	movsd  0x3691(%rip),%xmm1        # 2a028
	jmp    269b3
	nopl   0x0(%rax)
269a0:
	inc    %rcx
	add    $0x180,%rdi
	cmp    %rax,%rcx
	je     26a88
269b3:
	mov    -0x8(%rsp),%rsi
	movslq (%rsi,%rcx,4),%r8
	test   %r8,%r8
	jle    269a0
	mov    %rcx,%r9
	shl    $0x6,%r9
	add    %r9,%r8
	mov    0x10(%rdx),%r10
	mov    0x20(%rdx),%r11
	mov    0x28(%rdx),%rbx
	mov    0x30(%rdx),%r14
	mov    %rdi,%r15
	jmp    26a4f
269e0:
	movapd %xmm1,%xmm3
	movsd  -0x10(%rbx,%r15,4),%xmm4
	mulsd  0x38(%rdx),%xmm4
	divsd  %xmm2,%xmm3
	mulsd  %xmm3,%xmm4
	addsd  -0x10(%r14,%r15,4),%xmm4
	movsd  %xmm4,-0x10(%r14,%r15,4)
	movsd  -0x8(%rbx,%r15,4),%xmm2
	mulsd  0x38(%rdx),%xmm2
	mulsd  %xmm3,%xmm2
	addsd  -0x8(%r14,%r15,4),%xmm2
	movsd  %xmm2,-0x8(%r14,%r15,4)
	movsd  (%rbx,%r15,4),%xmm2
	mulsd  0x38(%rdx),%xmm2
	mulsd  %xmm3,%xmm2
	addsd  (%r14,%r15,4),%xmm2
	movsd  %xmm2,(%r14,%r15,4)
	inc    %r9
	add    $0x6,%r15
	cmp    %r8,%r9
	jge    269a0
26a4f:
	movslq (%r10,%r9,4),%r12
	test   %r12,%r12
	setns  %bpl
	mov    0x18(%rdx),%rsi
	cmp    %r12,%rsi
	setg   %r13b
	movapd %xmm0,%xmm2
	cmp    $0x1,%rsi
	jne    26a74
	movsd  (%r11),%xmm2
26a74:
	and    %r13b,%bpl
	je     269e0
	movsd  (%r11,%r12,8),%xmm2
	jmp    269e0
26a88:
	pop    %rbx
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	pop    %rbp
	ret
	data16 data16 data16 cs nopw 0x0(%rax,%rax,1)

0000000000026c70 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>:
	mov    %rdx,%r8
	mov    (%rdi),%rax
	mov    (%rax),%r9
	mov    %r9,%rax
	imul   %rsi,%rax
	mov    %rax,%rcx
	or     %rdx,%rcx
	shr    $0x20,%rcx
	je     26c96
	cqto
	idiv   %r8
	mov    %rax,%rcx
	jmp    26c9d
26c96:
	xor    %edx,%edx
	div    %r8d
	mov    %eax,%ecx
26c9d:
	inc    %rsi
	imul   %r9,%rsi
	mov    %rsi,%rax
	or     %r8,%rax
	shr    $0x20,%rax
	je     26cba
	mov    %rsi,%rax
	cqto
	idiv   %r8
	jmp    26cc1
26cba:
	mov    %esi,%eax
	xor    %edx,%edx
	div    %r8d
26cc1:
	push   %rbp
	push   %r15
	push   %r14
	push   %rbx
	cmp    %rax,%r9
	cmovl  %r9,%rax
	mov    %rax,%r9
	sub    %rcx,%r9
	jle    26e35
	mov    0x8(%rdi),%rdx
	mov    (%rdx),%rsi
	mov    0x10(%rdx),%rdi
	cmp    $0x8,%r9
	jae    26d79
26cef:
	mov    %rcx,%r8
26cf2:
	mov    %eax,%r9d
	sub    %r8d,%r9d
	lea    0x1(%r8),%rcx
	test   $0x1,%r9b
	je     26d21
	movsd  (%rdi,%r8,8),%xmm0
	mulsd  0x8(%rdx),%xmm0
	mulsd  0x18(%rdx),%xmm0
	addsd  (%rsi,%r8,8),%xmm0
	movsd  %xmm0,(%rsi,%r8,8)
	mov    %rcx,%r8
26d21:
	cmp    %rcx,%rax
	je     26e35
	nopw   0x0(%rax,%rax,1)
26d30:
	movsd  (%rdi,%r8,8),%xmm0
	mulsd  0x8(%rdx),%xmm0
	mulsd  0x18(%rdx),%xmm0
	addsd  (%rsi,%r8,8),%xmm0
	movsd  %xmm0,(%rsi,%r8,8)
	movsd  0x8(%rdi,%r8,8),%xmm0
	mulsd  0x8(%rdx),%xmm0
	mulsd  0x18(%rdx),%xmm0
	addsd  0x8(%rsi,%r8,8),%xmm0
	movsd  %xmm0,0x8(%rsi,%r8,8)
	add    $0x2,%r8
	cmp    %r8,%rax
	jne    26d30
	jmp    26e35
26d79:
	lea    0x8(%rdx),%r8
	lea    (%rsi,%rcx,8),%r10
	lea    (%rsi,%rax,8),%r11
	lea    0x20(%rdx),%rbx
	lea    (%rdi,%rcx,8),%r14
	lea    (%rdi,%rax,8),%r15
	cmp    %rbx,%r10
	setb   %bl
	cmp    %r11,%r8
	setb   %bpl
	cmp    %r15,%r10
	setb   %r8b
	cmp    %r11,%r14
	setb   %r10b
	test   %bpl,%bl
	jne    26cef
	and    %r10b,%r8b
	jne    26cef
	mov    %r9,%r10
	and    $0xfffffffffffffffc,%r10
	lea    (%rcx,%r10,1),%r8
	movsd  0x8(%rdx),%xmm0
	mulsd  0x18(%rdx),%xmm0
	unpcklpd %xmm0,%xmm0
	lea    (%rdi,%rcx,8),%r11
	add    $0x10,%r11
	lea    (%rsi,%rcx,8),%rcx
	add    $0x10,%rcx
	xor    %ebx,%ebx
	nopl   0x0(%rax)
26df0:
	movupd -0x10(%r11,%rbx,8),%xmm1
	movupd (%r11,%rbx,8),%xmm2
	mulpd  %xmm0,%xmm1
	mulpd  %xmm0,%xmm2
	movupd -0x10(%rcx,%rbx,8),%xmm3
	addpd  %xmm1,%xmm3
	movupd (%rcx,%rbx,8),%xmm1
	addpd  %xmm2,%xmm1
	movupd %xmm3,-0x10(%rcx,%rbx,8)
	movupd %xmm1,(%rcx,%rbx,8)
	add    $0x4,%rbx
	cmp    %rbx,%r10
	jne    26df0
	cmp    %r10,%r9
	jne    26cf2
26e35:
	pop    %rbx
	pop    %r14
	pop    %r15
	pop    %rbp
	ret
	nopl   0x0(%rax)

0000000000026ff0 <long hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)>:
	push   %rbp
	push   %r15
	push   %r14
	push   %r12
	push   %rbx
	sub    $0x60,%rsp
	mov    (%rdi),%rbx
	mov    0x30(%rdi),%rax
	mov    %rax,0x40(%rsp)
	movupd (%rdi),%xmm1
	movupd 0x10(%rdi),%xmm2
	movupd 0x20(%rdi),%xmm3
	movapd %xmm3,0x30(%rsp)
	movapd %xmm2,0x20(%rsp)
	movapd %xmm1,0x10(%rsp)
	movsd  %xmm0,0x48(%rsp)
	mov    %rbx,0x8(%rsp)
	call   274d0 <hotloop::kernels::available_threads()>
	lea    0x8(%rsp),%rcx
	mov    %rcx,0x50(%rsp)
	lea    0x10(%rsp),%rcx
	mov    %rcx,0x58(%rsp)
	cmp    $0x1,%rax
	jne    2717c
	test   %rbx,%rbx
	jle    27190
	mov    0x18(%rsp),%rax
	mov    0x20(%rsp),%rcx
	mov    0x38(%rsp),%rdx
	mov    0x40(%rsp),%rsi
	add    $0x10,%rsi
	add    $0x10,%rdx
	xor    %edi,%edi
	movsd  0x3083(%rip),%xmm0        # 2a108
	movsd  0x2f9b(%rip),%xmm1        # 2a028
	jmp    270aa
	nop
27090:
	inc    %rdi
	add    $0x600,%rsi
	add    $0x600,%rdx
	cmp    %rbx,%rdi
	je     27190
270aa:
	movslq (%rax,%rdi,4),%r8
	test   %r8,%r8
	jle    27090
	mov    %rdi,%r9
	shl    $0x6,%r9
	add    %r9,%r8
	mov    0x30(%rsp),%r10
	xor    %r11d,%r11d
	jmp    27142
	nopw   0x0(%rax,%rax,1)
270d0:
	movapd %xmm1,%xmm3
	movsd  -0x10(%rdx,%r11,1),%xmm4
	mulsd  0x48(%rsp),%xmm4
	divsd  %xmm2,%xmm3
	mulsd  %xmm3,%xmm4
	addsd  -0x10(%rsi,%r11,1),%xmm4
	movsd  %xmm4,-0x10(%rsi,%r11,1)
	movsd  -0x8(%rdx,%r11,1),%xmm2
	mulsd  0x48(%rsp),%xmm2
	mulsd  %xmm3,%xmm2
	addsd  -0x8(%rsi,%r11,1),%xmm2
	movsd  %xmm2,-0x8(%rsi,%r11,1)
	movsd  (%rdx,%r11,1),%xmm2
	mulsd  0x48(%rsp),%xmm2
	mulsd  %xmm3,%xmm2
	addsd  (%rsi,%r11,1),%xmm2
	movsd  %xmm2,(%rsi,%r11,1)
	inc    %r9
	add    $0x18,%r11
	cmp    %r8,%r9
	jge    27090
27142:
	movslq (%rcx,%r9,4),%r14
	test   %r14,%r14
	setns  %bpl
	mov    0x28(%rsp),%r12
	cmp    %r14,%r12
	setg   %r15b
	movapd %xmm0,%xmm2
	cmp    $0x1,%r12
	jne    27168
	movsd  (%r10),%xmm2
27168:
	and    %r15b,%bpl
	je     270d0
	movsd  (%r10,%r14,8),%xmm2
	jmp    270d0
2717c:
	lea    -0x883(%rip),%rsi        # 26900 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>
	lea    0x50(%rsp),%rdx
	mov    %rax,%rdi
	call   27540 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
27190:
	xor    %eax,%eax
	add    $0x60,%rsp
	pop    %rbx
	pop    %r12
	pop    %r14
	pop    %r15
	pop    %rbp
	ret
	nop

0000000000027330 <long hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)>:
	push   %r15
	push   %r14
	push   %r12
	push   %rbx
	sub    $0x58,%rsp
	mov    %rdx,%rbx
	mov    %rsi,%r14
	mov    %rdi,%r15
	movsd  0x2cdc(%rip),%xmm2        # 2a028
	divsd  %xmm0,%xmm2
	lea    (%rdi,%rdi,2),%r12
	mov    %rdx,0x20(%rsp)
	movsd  %xmm1,(%rsp)
	movsd  %xmm1,0x28(%rsp)
	mov    %rsi,0x30(%rsp)
	movapd %xmm2,0x40(%rsp)
	movsd  %xmm2,0x38(%rsp)
	mov    %r12,0x8(%rsp)
	call   274d0 <hotloop::kernels::available_threads()>
	lea    0x8(%rsp),%rcx
	mov    %rcx,0x10(%rsp)
	lea    0x20(%rsp),%rcx
	mov    %rcx,0x18(%rsp)
	cmp    $0x1,%rax
	jne    27446
	test   %r15,%r15
	movapd 0x40(%rsp),%xmm4
	jle    2745a
	mulsd  (%rsp),%xmm4
	cmp    $0x6,%r12
	jb     273da
	shl    $0x3,%r15
	lea    (%r15,%r15,2),%rax
	lea    (%rbx,%rax,1),%rcx
	add    %r14,%rax
	cmp    %rbx,%rax
	seta   %al
	cmp    %r14,%rcx
	seta   %cl
	test   %cl,%al
	je     27468
273da:
	xor    %eax,%eax
273dc:
	mov    %rax,%rcx
	or     $0x1,%rcx
	test   $0x1,%r12b
	je     27400
	movsd  (%r14,%rax,8),%xmm0
	mulsd  %xmm4,%xmm0
	addsd  (%rbx,%rax,8),%xmm0
	movsd  %xmm0,(%rbx,%rax,8)
	mov    %rcx,%rax
27400:
	cmp    %rcx,%r12
	je     2745a
	data16 cs nopw 0x0(%rax,%rax,1)
27410:
	movsd  (%r14,%rax,8),%xmm0
	mulsd  %xmm4,%xmm0
	addsd  (%rbx,%rax,8),%xmm0
	movsd  %xmm0,(%rbx,%rax,8)
	movsd  0x8(%r14,%rax,8),%xmm0
	mulsd  %xmm4,%xmm0
	addsd  0x8(%rbx,%rax,8),%xmm0
	movsd  %xmm0,0x8(%rbx,%rax,8)
	add    $0x2,%rax
	cmp    %rax,%r12
	jne    27410
	jmp    2745a
27446:
	lea    -0x7dd(%rip),%rsi        # 26c70 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>
	lea    0x10(%rsp),%rdx
	mov    %rax,%rdi
	call   27540 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
2745a:
	xor    %eax,%eax
	add    $0x58,%rsp
	pop    %rbx
	pop    %r12
	pop    %r14
	pop    %r15
	ret
27468:
	mov    %r12,%rax
	and    $0xfffffffffffffffc,%rax
	movapd %xmm4,%xmm0
	unpcklpd %xmm4,%xmm0
	xor    %ecx,%ecx
	nopl   0x0(%rax)
27480:
	movupd (%r14,%rcx,8),%xmm1
	movupd 0x10(%r14,%rcx,8),%xmm2
	mulpd  %xmm0,%xmm1
	mulpd  %xmm0,%xmm2
	movupd (%rbx,%rcx,8),%xmm3
	addpd  %xmm1,%xmm3
	movupd 0x10(%rbx,%rcx,8),%xmm1
	addpd  %xmm2,%xmm1
	movupd %xmm3,(%rbx,%rcx,8)
	movupd %xmm1,0x10(%rbx,%rcx,8)
	add    $0x4,%rcx
	cmp    %rcx,%rax
	jne    27480
	cmp    %rax,%r12
	je     2745a
	jmp    273dc
	cs nopw 0x0(%rax,%rax,1)
