00000000000317c0 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>:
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
	je     317f0
	cqto
	idiv   %r8
	mov    %rax,%r9
	jmp    317f8
317f0:
	xor    %edx,%edx
	div    %r8d
	mov    %eax,%r9d
317f8:
	cmp    %r9,%rcx
	cmovl  %rcx,%r9
	add    $0x1,%rsi
	imul   %rcx,%rsi
	mov    %rsi,%rax
	or     %r8,%rax
	shr    $0x20,%rax
	je     3181d
	mov    %rsi,%rax
	cqto
	idiv   %r8
	jmp    31824
3181d:
	mov    %esi,%eax
	xor    %edx,%edx
	div    %r8d
31824:
	cmp    %rax,%rcx
	cmovl  %rcx,%rax
	cmp    %rax,%r9
	jge    3196c
	mov    0x8(%rdi),%r12
	mov    0x8(%r12),%rcx
	mov    %rcx,-0x8(%rsp)
	mov    %r9,%rcx
	shl    $0x7,%rcx
	lea    (%rcx,%rcx,2),%r10
	or     $0x4,%r10
	movsd  0x396f(%rip),%xmm0        # 351c8
	movsd  0x383f(%rip),%xmm1        # 350a0
	jmp    31884
	cs nopw 0x0(%rax,%rax,1)
	nopl   (%rax)
31870:
	add    $0x1,%r9
	add    $0x180,%r10
	cmp    %rax,%r9
	je     3196c
31884:
	mov    -0x8(%rsp),%rcx
	movslq (%rcx,%r9,4),%r15
	test   %r15,%r15
	jle    31870
	mov    %r9,%rcx
	shl    $0x6,%rcx
	add    %rcx,%r15
	mov    0x10(%r12),%r11
	mov    0x20(%r12),%r14
	mov    0x28(%r12),%r13
	mov    0x30(%r12),%rdi
	mov    %r10,%rsi
	jmp    31931
	cs nopw 0x0(%rax,%rax,1)
	nop
318c0:
	movapd %xmm1,%xmm3
	movsd  0x38(%r12),%xmm4
	mulsd  -0x10(%r13,%rsi,4),%xmm4
	divsd  %xmm2,%xmm3
	mulsd  %xmm3,%xmm4
	addsd  -0x10(%rdi,%rsi,4),%xmm4
	movsd  %xmm4,-0x10(%rdi,%rsi,4)
	movsd  0x38(%r12),%xmm2
	mulsd  -0x8(%r13,%rsi,4),%xmm2
	mulsd  %xmm3,%xmm2
	addsd  -0x8(%rdi,%rsi,4),%xmm2
	movsd  %xmm2,-0x8(%rdi,%rsi,4)
	movsd  0x38(%r12),%xmm2
	mulsd  0x0(%r13,%rsi,4),%xmm2
	mulsd  %xmm3,%xmm2
	addsd  (%rdi,%rsi,4),%xmm2
	movsd  %xmm2,(%rdi,%rsi,4)
	add    $0x1,%rcx
	add    $0x6,%rsi
	cmp    %r15,%rcx
	jge    31870
31931:
	movslq (%r11,%rcx,4),%rdx
	test   %rdx,%rdx
	setns  %bpl
	mov    0x18(%r12),%r8
	cmp    %rdx,%r8
	setg   %bl
	and    %bpl,%bl
	movapd %xmm0,%xmm2
	cmp    $0x1,%r8
	jne    31959
	movsd  (%r14),%xmm2
31959:
	test   %bl,%bl
	je     318c0
	movsd  (%r14,%rdx,8),%xmm2
	jmp    318c0
3196c:
	pop    %rbx
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	pop    %rbp
	ret
	nopw   0x0(%rax,%rax,1)

0000000000031b50 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>:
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
	je     31b7c
	cqto
	idiv   %r9
	mov    %rax,%r8
	jmp    31b84
31b7c:
	xor    %edx,%edx
	div    %r9d
	mov    %eax,%r8d
31b84:
	cmp    %r8,%rcx
	cmovl  %rcx,%r8
	add    $0x1,%rsi
	imul   %rcx,%rsi
	mov    %rsi,%rax
	or     %r9,%rax
	shr    $0x20,%rax
	je     31ba9
	mov    %rsi,%rax
	cqto
	idiv   %r9
	jmp    31bb0
31ba9:
	mov    %esi,%eax
	xor    %edx,%edx
	div    %r9d
31bb0:
	cmp    %rax,%rcx
	cmovl  %rcx,%rax
	mov    %rax,%r9
	sub    %r8,%r9
	jle    31d1d
	mov    0x8(%rdi),%rcx
	mov    (%rcx),%rdx
	mov    0x10(%rcx),%r11
	cmp    $0x4,%r9
	jae    31c55
31bd8:
	mov    %r8,%rdi
31bdb:
	mov    %eax,%ebp
	sub    %edi,%ebp
	lea    0x1(%rdi),%rsi
	test   $0x1,%bpl
	je     31c06
	movsd  0x8(%rcx),%xmm0
	mulsd  (%r11,%rdi,8),%xmm0
	mulsd  0x18(%rcx),%xmm0
	addsd  (%rdx,%rdi,8),%xmm0
	movsd  %xmm0,(%rdx,%rdi,8)
	mov    %rsi,%rdi
31c06:
	cmp    %rsi,%rax
	je     31d1d
	nop
31c10:
	movsd  0x8(%rcx),%xmm0
	mulsd  (%r11,%rdi,8),%xmm0
	mulsd  0x18(%rcx),%xmm0
	addsd  (%rdx,%rdi,8),%xmm0
	movsd  %xmm0,(%rdx,%rdi,8)
	movsd  0x8(%rcx),%xmm0
	mulsd  0x8(%r11,%rdi,8),%xmm0
	mulsd  0x18(%rcx),%xmm0
	addsd  0x8(%rdx,%rdi,8),%xmm0
	movsd  %xmm0,0x8(%rdx,%rdi,8)
	add    $0x2,%rdi
	cmp    %rdi,%rax
	jne    31c10
	jmp    31d1d
31c55:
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
	jne    31bd8
	and    %sil,%bl
	jne    31bd8
	mov    %r9,%r10
	and    $0xfffffffffffffffc,%r10
	lea    (%r8,%r10,1),%rdi
	movsd  0x8(%rcx),%xmm0
	movsd  0x18(%rcx),%xmm1
	unpcklpd %xmm0,%xmm0
	unpcklpd %xmm1,%xmm1
	lea    (%r11,%r8,8),%r14
	add    $0x10,%r14
	lea    (%rdx,%r8,8),%rsi
	add    $0x10,%rsi
	xor    %ebx,%ebx
	nopl   0x0(%rax)
31cd0:
	movupd -0x10(%r14,%rbx,8),%xmm2
	movupd (%r14,%rbx,8),%xmm3
	mulpd  %xmm0,%xmm2
	mulpd  %xmm0,%xmm3
	movupd -0x10(%rsi,%rbx,8),%xmm4
	movupd (%rsi,%rbx,8),%xmm5
	mulpd  %xmm1,%xmm2
	addpd  %xmm4,%xmm2
	mulpd  %xmm1,%xmm3
	addpd  %xmm5,%xmm3
	movupd %xmm2,-0x10(%rsi,%rbx,8)
	movupd %xmm3,(%rsi,%rbx,8)
	add    $0x4,%rbx
	cmp    %rbx,%r10
	jne    31cd0
	cmp    %r10,%r9
	jne    31bdb
31d1d:
	pop    %rbx
	pop    %r14
	pop    %r15
	pop    %rbp
	ret
	cs nopw 0x0(%rax,%rax,1)
	xchg   %ax,%ax

0000000000031ee0 <long hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)>:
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
	call   32540 <hotloop::kernels::available_threads()>
	lea    0x8(%rsp),%rcx
	mov    %rcx,0x50(%rsp)
	lea    0x10(%rsp),%rcx
	mov    %rcx,0x58(%rsp)
	cmp    $0x1,%rax
	jne    3207e
	test   %r14,%r14
	jle    32092
	mov    0x18(%rsp),%r8
	mov    0x20(%rsp),%r10
	mov    0x38(%rsp),%r12
	mov    0x40(%rsp),%r13
	add    $0x10,%r13
	add    $0x10,%r12
	xor    %r9d,%r9d
	movsd  0x3251(%rip),%xmm0        # 351c8
	movsd  0x3121(%rip),%xmm1        # 350a0
	jmp    31fab
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax,%rax,1)
31f90:
	add    $0x1,%r9
	add    $0x600,%r13
	add    $0x600,%r12
	cmp    %r14,%r9
	je     32092
31fab:
	movslq (%r8,%r9,4),%r15
	test   %r15,%r15
	jle    31f90
	mov    %r9,%rdi
	shl    $0x6,%rdi
	add    %rdi,%r15
	mov    0x30(%rsp),%r11
	xor    %ecx,%ecx
	jmp    32045
	nopw   0x0(%rax,%rax,1)
31fd0:
	movapd %xmm1,%xmm3
	movsd  0x48(%rsp),%xmm4
	mulsd  -0x10(%r12,%rcx,1),%xmm4
	divsd  %xmm2,%xmm3
	mulsd  %xmm3,%xmm4
	addsd  -0x10(%r13,%rcx,1),%xmm4
	movsd  %xmm4,-0x10(%r13,%rcx,1)
	movsd  0x48(%rsp),%xmm2
	mulsd  -0x8(%r12,%rcx,1),%xmm2
	mulsd  %xmm3,%xmm2
	addsd  -0x8(%r13,%rcx,1),%xmm2
	movsd  %xmm2,-0x8(%r13,%rcx,1)
	movsd  0x48(%rsp),%xmm2
	mulsd  (%r12,%rcx,1),%xmm2
	mulsd  %xmm3,%xmm2
	addsd  0x0(%r13,%rcx,1),%xmm2
	movsd  %xmm2,0x0(%r13,%rcx,1)
	add    $0x1,%rdi
	add    $0x18,%rcx
	cmp    %r15,%rdi
	jge    31f90
32045:
	movslq (%r10,%rdi,4),%rbx
	test   %rbx,%rbx
	setns  %dl
	mov    0x28(%rsp),%rsi
	cmp    %rbx,%rsi
	setg   %al
	and    %dl,%al
	movapd %xmm0,%xmm2
	cmp    $0x1,%rsi
	jne    3206b
	movsd  (%r11),%xmm2
3206b:
	test   %al,%al
	je     31fd0
	movsd  (%r11,%rbx,8),%xmm2
	jmp    31fd0
3207e:
	lea    -0x8c5(%rip),%rsi        # 317c0 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>
	lea    0x50(%rsp),%rdx
	mov    %rax,%rdi
	call   325b0 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
32092:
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

00000000000322e0 <long hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)>:
	push   %r15
	push   %r14
	push   %r12
	push   %rbx
	sub    $0x68,%rsp
	mov    %rdx,%rbx
	mov    %rsi,%r14
	mov    %rdi,%r15
	movsd  0x2da4(%rip),%xmm2        # 350a0
	divsd  %xmm0,%xmm2
	lea    (%rdi,%rdi,2),%r12
	mov    %rdx,0x20(%rsp)
	movapd %xmm1,0x50(%rsp)
	movsd  %xmm1,0x28(%rsp)
	mov    %rsi,0x30(%rsp)
	movapd %xmm2,0x40(%rsp)
	movsd  %xmm2,0x38(%rsp)
	mov    %r12,0x8(%rsp)
	call   32540 <hotloop::kernels::available_threads()>
	lea    0x8(%rsp),%rcx
	mov    %rcx,0x10(%rsp)
	lea    0x20(%rsp),%rcx
	mov    %rcx,0x18(%rsp)
	cmp    $0x1,%rax
	jne    32400
	test   %r15,%r15
	movapd 0x50(%rsp),%xmm8
	movapd 0x40(%rsp),%xmm7
	jle    32414
	cmp    $0x4,%r12
	jb     32384
	lea    (%r14,%r12,8),%rax
	cmp    %rbx,%rax
	jbe    32422
	lea    (%rbx,%r12,8),%rax
	cmp    %r14,%rax
	jbe    32422
32384:
	xor    %eax,%eax
32386:
	mov    %rax,%rcx
	or     $0x1,%rcx
	test   $0x1,%r12b
	je     323af
	movsd  (%r14,%rax,8),%xmm0
	mulsd  %xmm8,%xmm0
	mulsd  %xmm7,%xmm0
	addsd  (%rbx,%rax,8),%xmm0
	movsd  %xmm0,(%rbx,%rax,8)
	mov    %rcx,%rax
323af:
	cmp    %rcx,%r12
	je     32414
	cs nopw 0x0(%rax,%rax,1)
	xchg   %ax,%ax
323c0:
	movsd  (%r14,%rax,8),%xmm0
	mulsd  %xmm8,%xmm0
	mulsd  %xmm7,%xmm0
	addsd  (%rbx,%rax,8),%xmm0
	movsd  %xmm0,(%rbx,%rax,8)
	movsd  0x8(%r14,%rax,8),%xmm0
	mulsd  %xmm8,%xmm0
	mulsd  %xmm7,%xmm0
	addsd  0x8(%rbx,%rax,8),%xmm0
	movsd  %xmm0,0x8(%rbx,%rax,8)
	add    $0x2,%rax
	cmp    %rax,%r12
	jne    323c0
	jmp    32414
32400:
	lea    -0x8b7(%rip),%rsi        # 31b50 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>
	lea    0x10(%rsp),%rdx
	mov    %rax,%rdi
	call   325b0 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
32414:
	xor    %eax,%eax
	add    $0x68,%rsp
	pop    %rbx
	pop    %r12
	pop    %r14
	pop    %r15
	ret
32422:
	mov    %r12,%rax
	and    $0xfffffffffffffffc,%rax
	movapd %xmm8,%xmm1
	unpcklpd %xmm8,%xmm1
	movapd %xmm7,%xmm0
	unpcklpd %xmm7,%xmm0
	lea    -0x4(%rax),%rcx
	mov    %rcx,%rdx
	shr    $0x2,%rdx
	add    $0x1,%rdx
	test   %rcx,%rcx
	je     32535
	mov    %rdx,%rsi
	and    $0xfffffffffffffffe,%rsi
	xor    %ecx,%ecx
	nopl   0x0(%rax)
32460:
	movupd (%r14,%rcx,8),%xmm2
	movupd 0x10(%r14,%rcx,8),%xmm3
	mulpd  %xmm1,%xmm2
	mulpd  %xmm1,%xmm3
	mulpd  %xmm0,%xmm2
	movupd (%rbx,%rcx,8),%xmm4
	addpd  %xmm2,%xmm4
	movupd 0x10(%rbx,%rcx,8),%xmm2
	movupd 0x20(%rbx,%rcx,8),%xmm5
	movupd 0x30(%rbx,%rcx,8),%xmm6
	mulpd  %xmm0,%xmm3
	addpd  %xmm2,%xmm3
	movupd %xmm4,(%rbx,%rcx,8)
	movupd %xmm3,0x10(%rbx,%rcx,8)
	movupd 0x20(%r14,%rcx,8),%xmm2
	movupd 0x30(%r14,%rcx,8),%xmm3
	mulpd  %xmm1,%xmm2
	mulpd  %xmm1,%xmm3
	mulpd  %xmm0,%xmm2
	addpd  %xmm5,%xmm2
	mulpd  %xmm0,%xmm3
	addpd  %xmm6,%xmm3
	movupd %xmm2,0x20(%rbx,%rcx,8)
	movupd %xmm3,0x30(%rbx,%rcx,8)
	add    $0x8,%rcx
	add    $0xfffffffffffffffe,%rsi
	jne    32460
	test   $0x1,%dl
	je     32527
324ec:
	movupd (%r14,%rcx,8),%xmm2
	movupd 0x10(%r14,%rcx,8),%xmm3
	mulpd  %xmm1,%xmm2
	mulpd  %xmm1,%xmm3
	movupd (%rbx,%rcx,8),%xmm1
	movupd 0x10(%rbx,%rcx,8),%xmm4
	mulpd  %xmm0,%xmm2
	addpd  %xmm1,%xmm2
	mulpd  %xmm0,%xmm3
	addpd  %xmm4,%xmm3
	movupd %xmm2,(%rbx,%rcx,8)
	movupd %xmm3,0x10(%rbx,%rcx,8)
32527:
	cmp    %rax,%r12
	je     32414
	jmp    32386
32535:
	xor    %ecx,%ecx
	test   $0x1,%dl
	jne    324ec
	jmp    32527
	xchg   %ax,%ax
