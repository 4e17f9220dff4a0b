000000000002b260 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>:
	push   %rbp
	push   %r15
	push   %r14
	push   %r13
	push   %r12
	push   %rbx
	mov    %rdx,%r8
	mov    (%rdi),%rax
	mov    (%rax),%rcx
	mov    %rcx,%rax
	imul   %rsi,%rax
	mov    %rax,%rdx
	or     %r8,%rdx
	shr    $0x20,%rdx
	je     2b290
	cqto
	idiv   %r8
	mov    %rax,%r9
	jmp    2b298
2b290:
	xor    %edx,%edx
	div    %r8d
	mov    %eax,%r9d
2b298:
	cmp    %r9,%rcx
	cmovl  %rcx,%r9
	add    $0x1,%rsi
	imul   %rcx,%rsi
	mov    %rsi,%rax
	or     %r8,%rax
	shr    $0x20,%rax
	je     2b2cc
	mov    %rsi,%rax
	cqto
	idiv   %r8
	cmp    %rax,%rcx
	cmovl  %rcx,%rax
	cmp    %rax,%r9
	jl     2b2e3
	jmp    2b41c
2b2cc:
	mov    %esi,%eax
	xor    %edx,%edx
	div    %r8d
	cmp    %rax,%rcx
	cmovl  %rcx,%rax
	cmp    %rax,%r9
	jge    2b41c
2b2e3:
	mov    0x8(%rdi),%r12
	mov    0x8(%r12),%rcx
	mov    %rcx,-0x8(%rsp)
	mov    %r9,%rcx
	shl    $0x7,%rcx
	lea    (%rcx,%rcx,2),%r10
	or     $0x4,%r10
	movsd  0x3ed0(%rip),%xmm0        # 2f1d8
	movsd  0x3da0(%rip),%xmm1        # 2f0b0
	jmp    2b334
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax)
2b320:
	add    $0x1,%r9
	add    $0x180,%r10
	cmp    %rax,%r9
	je     2b41c
2b334:
	mov    -0x8(%rsp),%rcx
	movslq (%rcx,%r9,4),%r15
	test   %r15,%r15
	jle    2b320
	mov    %r9,%rcx
	shl    $0x6,%rcx
	add    %rcx,%r15
	mov    0x10(%r12),%r11
	mov    0x20(%r12),%r14
	mov    0x28(%r12),%r13
	mov    0x30(%r12),%rdi
	mov    %r10,%rsi
	jmp    2b3e1
	cs nopw 0x0(%rax,%rax,1)
	nop
2b370:
	movapd %xmm1,%xmm3
	movsd  -0x10(%r13,%rsi,4),%xmm4
	mulsd  0x38(%r12),%xmm4
	divsd  %xmm2,%xmm3
	mulsd  %xmm3,%xmm4
	addsd  -0x10(%rdi,%rsi,4),%xmm4
	movsd  %xmm4,-0x10(%rdi,%rsi,4)
	movsd  -0x8(%r13,%rsi,4),%xmm2
	mulsd  0x38(%r12),%xmm2
	mulsd  %xmm3,%xmm2
	addsd  -0x8(%rdi,%rsi,4),%xmm2
	movsd  %xmm2,-0x8(%rdi,%rsi,4)
	movsd  0x0(%r13,%rsi,4),%xmm2
	mulsd  0x38(%r12),%xmm2
	mulsd  %xmm3,%xmm2
	addsd  (%rdi,%rsi,4),%xmm2
	movsd  %xmm2,(%rdi,%rsi,4)
	add    $0x1,%rcx
	add    $0x6,%rsi
	cmp    %r15,%rcx
	jge    2b320
2b3e1:
	movslq (%r11,%rcx,4),%rdx
	test   %rdx,%rdx
	setns  %bpl
	mov    0x18(%r12),%r8
	cmp    %rdx,%r8
	setg   %bl
	and    %bpl,%bl
	movapd %xmm0,%xmm2
	cmp    $0x1,%r8
	jne    2b409
	movsd  (%r14),%xmm2
2b409:
	test   %bl,%bl
	je     2b370
	movsd  (%r14,%rdx,8),%xmm2
	jmp    2b370
2b41c:
	pop    %rbx
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	pop    %rbp
	ret
	nopw   0x0(%rax,%rax,1)

000000000002b5f0 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>:
	push   %rbp
	push   %r15
	push   %r14
	push   %rbx
	mov    %rdx,%r9
	mov    (%rdi),%rax
	mov    (%rax),%rcx
	mov    %rcx,%rax
	imul   %rsi,%rax
	mov    %rax,%rdx
	or     %r9,%rdx
	shr    $0x20,%rdx
	je     2b61c
	cqto
	idiv   %r9
	mov    %rax,%r8
	jmp    2b624
2b61c:
	xor    %edx,%edx
	div    %r9d
	mov    %eax,%r8d
2b624:
	cmp    %r8,%rcx
	cmovl  %rcx,%r8
	add    $0x1,%rsi
	imul   %rcx,%rsi
	mov    %rsi,%rax
	or     %r9,%rax
	shr    $0x20,%rax
	je     2b649
	mov    %rsi,%rax
	cqto
	idiv   %r9
	jmp    2b650
2b649:
	mov    %esi,%eax
	xor    %edx,%edx
	div    %r9d
2b650:
	cmp    %rax,%rcx
	cmovl  %rcx,%rax
	mov    %rax,%r9
	sub    %r8,%r9
	jle    2b7b5
	mov    0x8(%rdi),%rcx
	mov    (%rcx),%rdx
	mov    0x10(%rcx),%r11
	cmp    $0x4,%r9
	jae    2b6f5
2b678:
	mov    %r8,%rdi
2b67b:
	mov    %eax,%ebp
	sub    %edi,%ebp
	lea    0x1(%rdi),%rsi
	test   $0x1,%bpl
	je     2b6a6
	movsd  (%r11,%rdi,8),%xmm0
	mulsd  0x8(%rcx),%xmm0
	mulsd  0x18(%rcx),%xmm0
	addsd  (%rdx,%rdi,8),%xmm0
	movsd  %xmm0,(%rdx,%rdi,8)
	mov    %rsi,%rdi
2b6a6:
	cmp    %rsi,%rax
	je     2b7b5
	nop
2b6b0:
	movsd  (%r11,%rdi,8),%xmm0
	mulsd  0x8(%rcx),%xmm0
	mulsd  0x18(%rcx),%xmm0
	addsd  (%rdx,%rdi,8),%xmm0
	movsd  %xmm0,(%rdx,%rdi,8)
	movsd  0x8(%r11,%rdi,8),%xmm0
	mulsd  0x8(%rcx),%xmm0
	mulsd  0x18(%rcx),%xmm0
	addsd  0x8(%rdx,%rdi,8),%xmm0
	movsd  %xmm0,0x8(%rdx,%rdi,8)
	add    $0x2,%rdi
	cmp    %rdi,%rax
	jne    2b6b0
	jmp    2b7b5
2b6f5:
	lea    (%rdx,%r8,8),%rsi
	lea    (%rdx,%rax,8),%rdi
	lea    0x8(%rcx),%r10
	lea    0x20(%rcx),%rbx
	lea    (%r11,%r8,8),%r14
	lea    (%r11,%rax,8),%r15
	cmp    %rbx,%rsi
	setb   %bpl
	cmp    %rdi,%r10
	setb   %r10b
	cmp    %r15,%rsi
	setb   %bl
	cmp    %rdi,%r14
	setb   %sil
	test   %r10b,%bpl
	jne    2b678
	and    %sil,%bl
	jne    2b678
	mov    %r9,%r10
	and    $0xfffffffffffffffc,%r10
	lea    (%r8,%r10,1),%rdi
	movsd  0x18(%rcx),%xmm0
	mulsd  0x8(%rcx),%xmm0
	unpcklpd %xmm0,%xmm0
	lea    (%r11,%r8,8),%r14
	add    $0x10,%r14
	lea    (%rdx,%r8,8),%rsi
	add    $0x10,%rsi
	xor    %ebx,%ebx
	cs nopw 0x0(%rax,%rax,1)
	nop
2b770:
	movupd -0x10(%r14,%rbx,8),%xmm1
	movupd (%r14,%rbx,8),%xmm2
	mulpd  %xmm0,%xmm1
	mulpd  %xmm0,%xmm2
	movupd -0x10(%rsi,%rbx,8),%xmm3
	addpd  %xmm1,%xmm3
	movupd (%rsi,%rbx,8),%xmm1
	addpd  %xmm2,%xmm1
	movupd %xmm3,-0x10(%rsi,%rbx,8)
	movupd %xmm1,(%rsi,%rbx,8)
	add    $0x4,%rbx
	cmp    %rbx,%r10
	jne    2b770
	cmp    %r10,%r9
	jne    2b67b
2b7b5:
	pop    %rbx
	pop    %r14
	pop    %r15
	pop    %rbp
	ret
	nopl   0x0(%rax)

000000000002b970 <long hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)>:
	push   %r15
	push   %r14
	push   %r13
	push   %r12
	push   %rbx
	sub    $0x60,%rsp
	mov    (%rdi),%r14
	mov    0x30(%rdi),%rax
	mov    %rax,0x40(%rsp)
	movupd (%rdi),%xmm1
	movupd 0x10(%rdi),%xmm2
	movupd 0x20(%rdi),%xmm3
	movapd %xmm3,0x30(%rsp)
	movapd %xmm2,0x20(%rsp)
	movapd %xmm1,0x10(%rsp)
	movsd  %xmm0,0x48(%rsp)
	mov    %r14,0x8(%rsp)
	call   2be80 <hotloop::kernels::available_threads()>
	lea    0x8(%rsp),%rcx
	mov    %rcx,0x50(%rsp)
	lea    0x10(%rsp),%rcx
	mov    %rcx,0x58(%rsp)
	cmp    $0x1,%rax
	jne    2bb0e
	test   %r14,%r14
	jle    2bb22
	mov    0x18(%rsp),%r8
	mov    0x20(%rsp),%r10
	mov    0x38(%rsp),%r12
	mov    0x40(%rsp),%r13
	add    $0x10,%r13
	add    $0x10,%r12
	xor    %r9d,%r9d
	movsd  0x37d1(%rip),%xmm0        # 2f1d8
	movsd  0x36a1(%rip),%xmm1        # 2f0b0
	jmp    2ba3b
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax,%rax,1)
2ba20:
	add    $0x1,%r9
	add    $0x600,%r13
	add    $0x600,%r12
	cmp    %r14,%r9
	je     2bb22
2ba3b:
	movslq (%r8,%r9,4),%r15
	test   %r15,%r15
	jle    2ba20
	mov    %r9,%rdi
	shl    $0x6,%rdi
	add    %rdi,%r15
	mov    0x30(%rsp),%r11
	xor    %ecx,%ecx
	jmp    2bad5
	nopw   0x0(%rax,%rax,1)
2ba60:
	movapd %xmm1,%xmm3
	movsd  -0x10(%r12,%rcx,1),%xmm4
	mulsd  0x48(%rsp),%xmm4
	divsd  %xmm2,%xmm3
	mulsd  %xmm3,%xmm4
	addsd  -0x10(%r13,%rcx,1),%xmm4
	movsd  %xmm4,-0x10(%r13,%rcx,1)
	movsd  -0x8(%r12,%rcx,1),%xmm2
	mulsd  0x48(%rsp),%xmm2
	mulsd  %xmm3,%xmm2
	addsd  -0x8(%r13,%rcx,1),%xmm2
	movsd  %xmm2,-0x8(%r13,%rcx,1)
	movsd  (%r12,%rcx,1),%xmm2
	mulsd  0x48(%rsp),%xmm2
	mulsd  %xmm3,%xmm2
	addsd  0x0(%r13,%rcx,1),%xmm2
	movsd  %xmm2,0x0(%r13,%rcx,1)
	add    $0x1,%rdi
	add    $0x18,%rcx
	cmp    %r15,%rdi
	jge    2ba20
2bad5:
	movslq (%r10,%rdi,4),%rbx
	test   %rbx,%rbx
	setns  %dl
	mov    0x28(%rsp),%rsi
	cmp    %rbx,%rsi
	setg   %al
	and    %dl,%al
	movapd %xmm0,%xmm2
	cmp    $0x1,%rsi
	jne    2bafb
	movsd  (%r11),%xmm2
2bafb:
	test   %al,%al
	je     2ba60
	movsd  (%r11,%rbx,8),%xmm2
	jmp    2ba60
2bb0e:
	lea    -0x8b5(%rip),%rsi        # 2b260 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>
	lea    0x50(%rsp),%rdx
	mov    %rax,%rdi
	call   2bef0 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
2bb22:
	xor    %eax,%eax
	add    $0x60,%rsp
	pop    %rbx
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	ret
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax)

000000000002bce0 <long hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)>:
	push   %r15
	push   %r14
	push   %r12
	push   %rbx
	sub    $0x48,%rsp
	mov    %rdx,%rbx
	mov    %rsi,%r14
	mov    %rdi,%r15
	movsd  0x33b4(%rip),%xmm2        # 2f0b0
	divsd  %xmm0,%xmm2
	lea    (%rdi,%rdi,2),%r12
	mov    %rdx,0x28(%rsp)
	movsd  %xmm1,0x8(%rsp)
	movsd  %xmm1,0x30(%rsp)
	mov    %rsi,0x38(%rsp)
	movsd  %xmm2,(%rsp)
	movsd  %xmm2,0x40(%rsp)
	mov    %r12,0x10(%rsp)
	call   2be80 <hotloop::kernels::available_threads()>
	lea    0x10(%rsp),%rcx
	mov    %rcx,0x18(%rsp)
	lea    0x28(%rsp),%rcx
	mov    %rcx,0x20(%rsp)
	cmp    $0x1,%rax
	jne    2bdee
	test   %r15,%r15
	movsd  0x8(%rsp),%xmm4
	movsd  (%rsp),%xmm5
	jle    2be02
	cmp    $0x4,%r12
	jb     2bd81
	lea    (%r14,%r12,8),%rax
	cmp    %rbx,%rax
	jbe    2be10
	lea    (%rbx,%r12,8),%rax
	cmp    %r14,%rax
	jbe    2be10
2bd81:
	xor    %eax,%eax
2bd83:
	mov    %rax,%rcx
	or     $0x1,%rcx
	test   $0x1,%r12b
	je     2bdab
	movsd  (%r14,%rax,8),%xmm0
	mulsd  %xmm4,%xmm0
	mulsd  %xmm5,%xmm0
	addsd  (%rbx,%rax,8),%xmm0
	movsd  %xmm0,(%rbx,%rax,8)
	mov    %rcx,%rax
2bdab:
	cmp    %rcx,%r12
	je     2be02
2bdb0:
	movsd  (%r14,%rax,8),%xmm0
	mulsd  %xmm4,%xmm0
	mulsd  %xmm5,%xmm0
	addsd  (%rbx,%rax,8),%xmm0
	movsd  %xmm0,(%rbx,%rax,8)
	movsd  0x8(%r14,%rax,8),%xmm0
	mulsd  %xmm4,%xmm0
	mulsd  %xmm5,%xmm0
	addsd  0x8(%rbx,%rax,8),%xmm0
	movsd  %xmm0,0x8(%rbx,%rax,8)
	add    $0x2,%rax
	cmp    %rax,%r12
	jne    2bdb0
	jmp    2be02
2bdee:
	lea    -0x805(%rip),%rsi        # 2b5f0 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>
	lea    0x18(%rsp),%rdx
	mov    %rax,%rdi
	call   2bef0 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
2be02:
	xor    %eax,%eax
	add    $0x48,%rsp
	pop    %rbx
	pop    %r12
	pop    %r14
	pop    %r15
	ret
2be10:
	mov    %r12,%rax
	and    $0xfffffffffffffffc,%rax
	movapd %xmm5,%xmm0
	mulsd  %xmm4,%xmm0
	unpcklpd %xmm0,%xmm0
	xor    %ecx,%ecx
	cs nopw 0x0(%rax,%rax,1)
	nop
2be30:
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
	jne    2be30
	cmp    %rax,%r12
	je     2be02
	jmp    2bd83
	cs nopw 0x0(%rax,%rax,1)
