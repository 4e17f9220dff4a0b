0000000000030750 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>:
	mov    %rdx,%r8
	mov    (%rdi),%rax
	mov    (%rax),%r9
	mov    %r9,%rax
	imul   %rsi,%rax
	mov    %rax,%rcx
	or     %rdx,%rcx
	shr    $0x20,%rcx
	je     30776
	cqto
	idiv   %r8
	mov    %rax,%rcx
	jmp    3077d
30776:
	xor    %edx,%edx
	div    %r8d
	mov    %eax,%ecx
3077d:
	inc    %rsi
	imul   %r9,%rsi
	mov    %rsi,%rax
	or     %r8,%rax
	shr    $0x20,%rax
	je     3079a
	mov    %rsi,%rax
	cqto
	idiv   %r8
	jmp    307a1
3079a:
	mov    %esi,%eax
	xor    %edx,%edx
	div    %r8d
307a1:
	push   %rbp
	push   %r15
	push   %r14
	push   %r13
	push   %r12
	push   %rbx
	cmp    %rax,%r9
	cmovl  %r9,%rax
	cmp    %rax,%rcx
	jge    308d8
	mov    0x8(%rdi),%rdx
	mov    0x8(%rdx),%rsi
	mov    %rsi,-0x8(%rsp)
	mov    %rcx,%rdi
	shl    $0x7,%rdi
	lea    (%rdi,%rdi,2),%rdi
	add    $0x4,%rdi
	movsd  0x3929(%rip),%xmm0        # 34108
	movsd  0x3841(%rip),%xmm1        # 34028
	jmp    30803
	nopl   0x0(%rax)
307f0:
	inc    %rcx
	add    $0x180,%rdi
	cmp    %rax,%rcx
	je     308d8
30803:
	mov    -0x8(%rsp),%rsi
	movslq (%rsi,%rcx,4),%r8
	test   %r8,%r8
	jle    307f0
	mov    %rcx,%r9
	shl    $0x6,%r9
	add    %r9,%r8
	mov    0x10(%rdx),%r10
	mov    0x20(%rdx),%r11
	mov    0x28(%rdx),%rbx
	mov    0x30(%rdx),%r14
	mov    %rdi,%r15
	jmp    3089f
30830:
	movapd %xmm1,%xmm3
	movsd  0x38(%rdx),%xmm4
	mulsd  -0x10(%rbx,%r15,4),%xmm4
	divsd  %xmm2,%xmm3
	mulsd  %xmm3,%xmm4
	addsd  -0x10(%r14,%r15,4),%xmm4
	movsd  %xmm4,-0x10(%r14,%r15,4)
	movsd  0x38(%rdx),%xmm2
	mulsd  -0x8(%rbx,%r15,4),%xmm2
	mulsd  %xmm3,%xmm2
	addsd  -0x8(%r14,%r15,4),%xmm2
	movsd  %xmm2,-0x8(%r14,%r15,4)
	movsd  0x38(%rdx),%xmm2
	mulsd  (%rbx,%r15,4),%xmm2
	mulsd  %xmm3,%xmm2
	addsd  (%r14,%r15,4),%xmm2
	movsd  %xmm2,(%r14,%r15,4)
	inc    %r9
	add    $0x6,%r15
	cmp    %r8,%r9
	jge    307f0
3089f:
	movslq (%r10,%r9,4),%r12
	test   %r12,%r12
	setns  %bpl
	mov    0x18(%rdx),%rsi
	cmp    %r12,%rsi
	setg   %r13b
	movapd %xmm0,%xmm2
	cmp    $0x1,%rsi
	jne    308c4
	movsd  (%r11),%xmm2
308c4:
	and    %r13b,%bpl
	je     30830
	movsd  (%r11,%r12,8),%xmm2
	jmp    30830
308d8:
	pop    %rbx
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	pop    %rbp
	ret
	data16 data16 data16 cs nopw 0x0(%rax,%rax,1)

0000000000030ac0 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>:
	mov    %rdx,%r8
	mov    (%rdi),%rax
	mov    (%rax),%r9
	mov    %r9,%rax
	imul   %rsi,%rax
	mov    %rax,%rcx
	or     %rdx,%rcx
	shr    $0x20,%rcx
	je     30ae6
	cqto
	idiv   %r8
	mov    %rax,%rcx
	jmp    30aed
30ae6:
	xor    %edx,%edx
	div    %r8d
	mov    %eax,%ecx
30aed:
	inc    %rsi
	imul   %r9,%rsi
	mov    %rsi,%rax
	or     %r8,%rax
	shr    $0x20,%rax
	je     30b0a
	mov    %rsi,%rax
	cqto
	idiv   %r8
	jmp    30b11
30b0a:
	mov    %esi,%eax
	xor    %edx,%edx
	div    %r8d
30b11:
	push   %rbp
	push   %r15
	push   %r14
	push   %rbx
	cmp    %rax,%r9
	cmovl  %r9,%rax
	mov    %rax,%r9
	sub    %rcx,%r9
	jle    30c8d
	mov    0x8(%rdi),%rdx
	mov    (%rdx),%rsi
	mov    0x10(%rdx),%rdi
	cmp    $0x8,%r9
	jae    30bc9
30b3f:
	mov    %rcx,%r8
30b42:
	mov    %eax,%r9d
	sub    %r8d,%r9d
	lea    0x1(%r8),%rcx
	test   $0x1,%r9b
	je     30b71
	movsd  0x8(%rdx),%xmm0
	mulsd  (%rdi,%r8,8),%xmm0
	mulsd  0x18(%rdx),%xmm0
	addsd  (%rsi,%r8,8),%xmm0
	movsd  %xmm0,(%rsi,%r8,8)
	mov    %rcx,%r8
30b71:
	cmp    %rcx,%rax
	je     30c8d
	nopw   0x0(%rax,%rax,1)
30b80:
	movsd  0x8(%rdx),%xmm0
	mulsd  (%rdi,%r8,8),%xmm0
	mulsd  0x18(%rdx),%xmm0
	addsd  (%rsi,%r8,8),%xmm0
	movsd  %xmm0,(%rsi,%r8,8)
	movsd  0x8(%rdx),%xmm0
	mulsd  0x8(%rdi,%r8,8),%xmm0
	mulsd  0x18(%rdx),%xmm0
	addsd  0x8(%rsi,%r8,8),%xmm0
	movsd  %xmm0,0x8(%rsi,%r8,8)
	add    $0x2,%r8
	cmp    %r8,%rax
	jne    30b80
	jmp    30c8d
30bc9:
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
	jne    30b3f
	and    %r10b,%r8b
	jne    30b3f
	mov    %r9,%r10
	and    $0xfffffffffffffffc,%r10
	lea    (%rcx,%r10,1),%r8
	movsd  0x8(%rdx),%xmm0
	movsd  0x18(%rdx),%xmm1
	unpcklpd %xmm0,%xmm0
	unpcklpd %xmm1,%xmm1
	lea    (%rdi,%rcx,8),%r11
	add    $0x10,%r11
	lea    (%rsi,%rcx,8),%rcx
	add    $0x10,%rcx
	xor    %ebx,%ebx
	nopl   (%rax)
30c40:
	movupd -0x10(%r11,%rbx,8),%xmm2
	movupd (%r11,%rbx,8),%xmm3
	mulpd  %xmm0,%xmm2
	mulpd  %xmm0,%xmm3
	movupd -0x10(%rcx,%rbx,8),%xmm4
	movupd (%rcx,%rbx,8),%xmm5
	mulpd  %xmm1,%xmm2
	addpd  %xmm4,%xmm2
	mulpd  %xmm1,%xmm3
	addpd  %xmm5,%xmm3
	movupd %xmm2,-0x10(%rcx,%rbx,8)
	movupd %xmm3,(%rcx,%rbx,8)
	add    $0x4,%rbx
	cmp    %rbx,%r10
	jne    30c40
	cmp    %r10,%r9
	jne    30b42
30c8d:
	pop    %rbx
	pop    %r14
	pop    %r15
	pop    %rbp
	ret
	cs nopw 0x0(%rax,%rax,1)
	xchg   %ax,%ax

0000000000030e50 <long hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)>:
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
	call   31360 <hotloop::kernels::available_threads()>
	lea    0x8(%rsp),%rcx
	mov    %rcx,0x50(%rsp)
	lea    0x10(%rsp),%rcx
	mov    %rcx,0x58(%rsp)
	cmp    $0x1,%rax
	jne    30fdc
	test   %rbx,%rbx
	jle    30ff0
	mov    0x18(%rsp),%rax
	mov    0x20(%rsp),%rcx
	mov    0x38(%rsp),%rdx
	mov    0x40(%rsp),%rsi
	add    $0x10,%rsi
	add    $0x10,%rdx
	xor    %edi,%edi
	movsd  0x3223(%rip),%xmm0        # 34108
	movsd  0x313b(%rip),%xmm1        # 34028
	jmp    30f0a
	nop
30ef0:
	inc    %rdi
	add    $0x600,%rsi
	add    $0x600,%rdx
	cmp    %rbx,%rdi
	je     30ff0
30f0a:
	movslq (%rax,%rdi,4),%r8
	test   %r8,%r8
	jle    30ef0
	mov    %rdi,%r9
	shl    $0x6,%r9
	add    %r9,%r8
	mov    0x30(%rsp),%r10
	xor    %r11d,%r11d
	jmp    30fa2
	nopw   0x0(%rax,%rax,1)
30f30:
	movapd %xmm1,%xmm3
	movsd  0x48(%rsp),%xmm4
	mulsd  -0x10(%rdx,%r11,1),%xmm4
	divsd  %xmm2,%xmm3
	mulsd  %xmm3,%xmm4
	addsd  -0x10(%rsi,%r11,1),%xmm4
	movsd  %xmm4,-0x10(%rsi,%r11,1)
	movsd  0x48(%rsp),%xmm2
	mulsd  -0x8(%rdx,%r11,1),%xmm2
	mulsd  %xmm3,%xmm2
	addsd  -0x8(%rsi,%r11,1),%xmm2
	movsd  %xmm2,-0x8(%rsi,%r11,1)
	movsd  0x48(%rsp),%xmm2
	mulsd  (%rdx,%r11,1),%xmm2
	mulsd  %xmm3,%xmm2
	addsd  (%rsi,%r11,1),%xmm2
	movsd  %xmm2,(%rsi,%r11,1)
	inc    %r9
	add    $0x18,%r11
	cmp    %r8,%r9
	jge    30ef0
30fa2:
	movslq (%rcx,%r9,4),%r14
	test   %r14,%r14
	setns  %bpl
	mov    0x28(%rsp),%r12
	cmp    %r14,%r12
	setg   %r15b
	movapd %xmm0,%xmm2
	cmp    $0x1,%r12
	jne    30fc8
	movsd  (%r10),%xmm2
30fc8:
	and    %r15b,%bpl
	je     30f30
	movsd  (%r10,%r14,8),%xmm2
	jmp    30f30
30fdc:
	lea    -0x893(%rip),%rsi        # 30750 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>
	lea    0x50(%rsp),%rdx
	mov    %rax,%rdi
	call   313d0 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
30ff0:
	xor    %eax,%eax
	add    $0x60,%rsp
	pop    %rbx
	pop    %r12
	pop    %r14
	pop    %r15
	pop    %rbp
	ret
	nop

00000000000311b0 <long hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)>:
	push   %r15
	push   %r14
	push   %r12
	push   %rbx
	sub    $0x68,%rsp
	mov    %rdx,%rbx
	mov    %rsi,%r14
	mov    %rdi,%r15
	movsd  0x2e5c(%rip),%xmm2        # 34028
	divsd  %xmm0,%xmm2
	lea    (%rdi,%rdi,2),%r12
	mov    %rdx,0x20(%rsp)
	movapd %xmm1,0x50(%rsp)
	movsd  %xmm1,0x28(%rsp)
	mov    %rsi,0x30(%rsp)
	movapd %xmm2,0x40(%rsp)
	movsd  %xmm2,0x38(%rsp)
	mov    %r12,0x8(%rsp)
	call   31360 <hotloop::kernels::available_threads()>
	lea    0x8(%rsp),%rcx
	mov    %rcx,0x10(%rsp)
	lea    0x20(%rsp),%rcx
	mov    %rcx,0x18(%rsp)
	cmp    $0x1,%rax
	jne    312ce
	test   %r15,%r15
	movapd 0x50(%rsp),%xmm6
	movapd 0x40(%rsp),%xmm7
	jle    312e2
	cmp    $0x6,%r12
	jb     3125c
	shl    $0x3,%r15
	lea    (%r15,%r15,2),%rax
	lea    (%rbx,%rax,1),%rcx
	add    %r14,%rax
	cmp    %rbx,%rax
	seta   %al
	cmp    %r14,%rcx
	seta   %cl
	test   %cl,%al
	je     312f0
3125c:
	xor    %eax,%eax
3125e:
	mov    %rax,%rcx
	or     $0x1,%rcx
	test   $0x1,%r12b
	je     31286
	movsd  (%r14,%rax,8),%xmm0
	mulsd  %xmm6,%xmm0
	mulsd  %xmm7,%xmm0
	addsd  (%rbx,%rax,8),%xmm0
	movsd  %xmm0,(%rbx,%rax,8)
	mov    %rcx,%rax
31286:
	cmp    %rcx,%r12
	je     312e2
	nopl   0x0(%rax,%rax,1)
31290:
	movsd  (%r14,%rax,8),%xmm0
	mulsd  %xmm6,%xmm0
	mulsd  %xmm7,%xmm0
	addsd  (%rbx,%rax,8),%xmm0
	movsd  %xmm0,(%rbx,%rax,8)
	movsd  0x8(%r14,%rax,8),%xmm0
	mulsd  %xmm6,%xmm0
	mulsd  %xmm7,%xmm0
	addsd  0x8(%rbx,%rax,8),%xmm0
	movsd  %xmm0,0x8(%rbx,%rax,8)
	add    $0x2,%rax
	cmp    %rax,%r12
	jne    31290
	jmp    312e2
312ce:
	lea    -0x815(%rip),%rsi        # 30ac0 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>
	lea    0x10(%rsp),%rdx
	mov    %rax,%rdi
	call   313d0 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
312e2:
	xor    %eax,%eax
	add    $0x68,%rsp
	pop    %rbx
	pop    %r12
	pop    %r14
	pop    %r15
	ret
312f0:
	mov    %r12,%rax
	and    $0xfffffffffffffffc,%rax
	movapd %xmm6,%xmm0
	unpcklpd %xmm6,%xmm0
	movapd %xmm7,%xmm1
	unpcklpd %xmm7,%xmm1
	xor    %ecx,%ecx
	nopl   0x0(%rax)
31310:
	movupd (%r14,%rcx,8),%xmm2
	movupd 0x10(%r14,%rcx,8),%xmm3
	mulpd  %xmm0,%xmm2
	mulpd  %xmm0,%xmm3
	movupd (%rbx,%rcx,8),%xmm4
	movupd 0x10(%rbx,%rcx,8),%xmm5
	mulpd  %xmm1,%xmm2
	addpd  %xmm4,%xmm2
	mulpd  %xmm1,%xmm3
	addpd  %xmm5,%xmm3
	movupd %xmm2,(%rbx,%rcx,8)
	movupd %xmm3,0x10(%rbx,%rcx,8)
	add    $0x4,%rcx
	cmp    %rcx,%rax
	jne    31310
	cmp    %rax,%r12
	je     312e2
	jmp    3125e
	xchg   %ax,%ax
