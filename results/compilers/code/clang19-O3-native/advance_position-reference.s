0000000000032230 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>:
	mov    (%rdi),%rax
	mov    %rdx,%r8
	mov    (%rax),%r9
	mov    %r9,%rax
	imul   %rsi,%rax
	mov    %rax,%rcx
	or     %rdx,%rcx
	shr    $0x20,%rcx
	je     32256
	cqto
	idiv   %r8
	mov    %rax,%rcx
	jmp    3225d
32256:
	xor    %edx,%edx
	div    %r8d
	mov    %eax,%ecx
3225d:
	inc    %rsi
	imul   %r9,%rsi
	mov    %rsi,%rax
	or     %r8,%rax
	shr    $0x20,%rax
	je     3227a
	mov    %rsi,%rax
	cqto
	idiv   %r8
	jmp    32281
3227a:
	mov    %esi,%eax
	xor    %edx,%edx
	div    %r8d
32281:
	push   %rbp
	push   %r15
	push   %r14
	push   %r13
	push   %r12
	push   %rbx
	cmp    %rax,%r9
	cmovl  %r9,%rax
	cmp    %rax,%rcx
	jge    323a8
	mov    0x8(%rdi),%rdx
	vmovsd 0x3e61(%rip),%xmm0        # 36108
	vmovsd 0x3d79(%rip),%xmm1        # 36028
	mov    %rcx,%rdi
	shl    $0x7,%rdi
	lea    0x4(%rdi,%rdi,2),%rdi
	mov    0x8(%rdx),%rsi
	mov    %rsi,-0x8(%rsp)
	jmp    322e3
	cs nopw 0x0(%rax,%rax,1)
322d0:
	inc    %rcx
	add    $0x180,%rdi
	cmp    %rax,%rcx
	je     323a8
322e3:
	mov    -0x8(%rsp),%rsi
	movslq (%rsi,%rcx,4),%r8
	test   %r8,%r8
	jle    322d0
	mov    0x10(%rdx),%r10
	mov    0x20(%rdx),%r11
	mov    0x28(%rdx),%rbx
	mov    0x30(%rdx),%r14
	mov    %rcx,%r9
	shl    $0x6,%r9
	mov    %rdi,%r15
	add    %r9,%r8
	jmp    3236f
32310:
	vdivsd %xmm2,%xmm1,%xmm2
	vmovsd 0x38(%rdx),%xmm3
	inc    %r9
	vmulsd -0x10(%rbx,%r15,4),%xmm3,%xmm3
	vfmadd213sd -0x10(%r14,%r15,4),%xmm2,%xmm3
	vmovsd %xmm3,-0x10(%r14,%r15,4)
	vmovsd 0x38(%rdx),%xmm3
	vmulsd -0x8(%rbx,%r15,4),%xmm3,%xmm3
	vfmadd213sd -0x8(%r14,%r15,4),%xmm2,%xmm3
	vmovsd %xmm3,-0x8(%r14,%r15,4)
	vmovsd 0x38(%rdx),%xmm3
	vmulsd (%rbx,%r15,4),%xmm3,%xmm3
	vfmadd213sd (%r14,%r15,4),%xmm2,%xmm3
	vmovsd %xmm3,(%r14,%r15,4)
	add    $0x6,%r15
	cmp    %r8,%r9
	jge    322d0
3236f:
	movslq (%r10,%r9,4),%r12
	mov    0x18(%rdx),%rsi
	vmovapd %xmm0,%xmm2
	test   %r12,%r12
	setns  %bpl
	cmp    %r12,%rsi
	setg   %r13b
	cmp    $0x1,%rsi
	jne    32394
	vmovsd (%r11),%xmm2
32394:
	and    %r13b,%bpl
	je     32310
	vmovsd (%r11,%r12,8),%xmm2
	jmp    32310
323a8:
	pop    %rbx
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	pop    %rbp
	ret
	data16 data16 data16 cs nopw 0x0(%rax,%rax,1)

0000000000032660 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>:
	mov    (%rdi),%rax
	mov    %rdx,%r8
	mov    (%rax),%r9
	mov    %r9,%rax
	imul   %rsi,%rax
	mov    %rax,%rcx
	or     %rdx,%rcx
	shr    $0x20,%rcx
	je     32686
	cqto
	idiv   %r8
	mov    %rax,%rcx
	jmp    3268d
32686:
	xor    %edx,%edx
	div    %r8d
	mov    %eax,%ecx
3268d:
	inc    %rsi
	imul   %r9,%rsi
	mov    %rsi,%rax
	or     %r8,%rax
	shr    $0x20,%rax
	je     326aa
	mov    %rsi,%rax
	cqto
	idiv   %r8
	jmp    326b1
326aa:
	mov    %esi,%eax
	xor    %edx,%edx
	div    %r8d
326b1:
	push   %rbp
	push   %r15
	push   %r14
	push   %rbx
	cmp    %rax,%r9
	cmovl  %r9,%rax
	mov    %rax,%r9
	sub    %rcx,%r9
	jle    328ef
	mov    0x8(%rdi),%rdx
	mov    (%rdx),%rsi
	mov    0x10(%rdx),%rdi
	cmp    $0x10,%r9
	jae    32827
326df:
	mov    %rcx,%r8
326e2:
	mov    %eax,%r9d
	sub    %r8d,%r9d
	mov    %r8,%rcx
	and    $0x7,%r9d
	je     32722
	mov    %r8,%rcx
	data16 data16 cs nopw 0x0(%rax,%rax,1)
32700:
	vmovsd 0x8(%rdx),%xmm0
	vmovsd 0x18(%rdx),%xmm1
	vmulsd (%rdi,%rcx,8),%xmm0,%xmm0
	vfmadd213sd (%rsi,%rcx,8),%xmm1,%xmm0
	vmovsd %xmm0,(%rsi,%rcx,8)
	inc    %rcx
	dec    %r9
	jne    32700
32722:
	sub    %rax,%r8
	cmp    $0xfffffffffffffff8,%r8
	ja     328ef
	nop
32730:
	vmovsd 0x8(%rdx),%xmm0
	vmovsd 0x18(%rdx),%xmm1
	vmulsd (%rdi,%rcx,8),%xmm0,%xmm0
	vfmadd213sd (%rsi,%rcx,8),%xmm1,%xmm0
	vmovsd %xmm0,(%rsi,%rcx,8)
	vmovsd 0x8(%rdx),%xmm0
	vmovsd 0x18(%rdx),%xmm1
	vmulsd 0x8(%rdi,%rcx,8),%xmm0,%xmm0
	vfmadd213sd 0x8(%rsi,%rcx,8),%xmm1,%xmm0
	vmovsd %xmm0,0x8(%rsi,%rcx,8)
	vmovsd 0x8(%rdx),%xmm0
	vmovsd 0x18(%rdx),%xmm1
	vmulsd 0x10(%rdi,%rcx,8),%xmm0,%xmm0
	vfmadd213sd 0x10(%rsi,%rcx,8),%xmm1,%xmm0
	vmovsd %xmm0,0x10(%rsi,%rcx,8)
	vmovsd 0x8(%rdx),%xmm0
	vmovsd 0x18(%rdx),%xmm1
	vmulsd 0x18(%rdi,%rcx,8),%xmm0,%xmm0
	vfmadd213sd 0x18(%rsi,%rcx,8),%xmm1,%xmm0
	vmovsd %xmm0,0x18(%rsi,%rcx,8)
	vmovsd 0x8(%rdx),%xmm0
	vmovsd 0x18(%rdx),%xmm1
	vmulsd 0x20(%rdi,%rcx,8),%xmm0,%xmm0
	vfmadd213sd 0x20(%rsi,%rcx,8),%xmm1,%xmm0
	vmovsd %xmm0,0x20(%rsi,%rcx,8)
	vmovsd 0x8(%rdx),%xmm0
	vmovsd 0x18(%rdx),%xmm1
	vmulsd 0x28(%rdi,%rcx,8),%xmm0,%xmm0
	vfmadd213sd 0x28(%rsi,%rcx,8),%xmm1,%xmm0
	vmovsd %xmm0,0x28(%rsi,%rcx,8)
	vmovsd 0x8(%rdx),%xmm0
	vmovsd 0x18(%rdx),%xmm1
	vmulsd 0x30(%rdi,%rcx,8),%xmm0,%xmm0
	vfmadd213sd 0x30(%rsi,%rcx,8),%xmm1,%xmm0
	vmovsd %xmm0,0x30(%rsi,%rcx,8)
	vmovsd 0x8(%rdx),%xmm0
	vmovsd 0x18(%rdx),%xmm1
	vmulsd 0x38(%rdi,%rcx,8),%xmm0,%xmm0
	vfmadd213sd 0x38(%rsi,%rcx,8),%xmm1,%xmm0
	vmovsd %xmm0,0x38(%rsi,%rcx,8)
	add    $0x8,%rcx
	cmp    %rcx,%rax
	jne    32730
	jmp    328ef
32827:
	lea    (%rsi,%rcx,8),%r10
	lea    0x20(%rdx),%r14
	lea    (%rsi,%rax,8),%r11
	lea    0x8(%rdx),%r8
	lea    (%rdi,%rax,8),%r15
	lea    (%rdi,%rcx,8),%rbx
	cmp    %r14,%r10
	setb   %bpl
	cmp    %r11,%r8
	setb   %r14b
	cmp    %r15,%r10
	setb   %r8b
	cmp    %r11,%rbx
	setb   %r10b
	test   %r14b,%bpl
	jne    326df
	and    %r10b,%r8b
	jne    326df
	vbroadcastsd 0x8(%rdx),%ymm0
	vbroadcastsd 0x18(%rdx),%ymm1
	mov    %r9,%r10
	and    $0xfffffffffffffff0,%r10
	lea    0x60(%rdi,%rcx,8),%r11
	xor    %ebx,%ebx
	lea    (%rcx,%r10,1),%r8
	lea    0x60(%rsi,%rcx,8),%rcx
32890:
	vmulpd -0x60(%r11,%rbx,8),%ymm0,%ymm2
	vmulpd -0x40(%r11,%rbx,8),%ymm0,%ymm3
	vmulpd -0x20(%r11,%rbx,8),%ymm0,%ymm4
	vmulpd (%r11,%rbx,8),%ymm0,%ymm5
	vfmadd213pd -0x60(%rcx,%rbx,8),%ymm1,%ymm2
	vfmadd213pd -0x40(%rcx,%rbx,8),%ymm1,%ymm3
	vfmadd213pd -0x20(%rcx,%rbx,8),%ymm1,%ymm4
	vfmadd213pd (%rcx,%rbx,8),%ymm1,%ymm5
	vmovupd %ymm2,-0x60(%rcx,%rbx,8)
	vmovupd %ymm3,-0x40(%rcx,%rbx,8)
	vmovupd %ymm4,-0x20(%rcx,%rbx,8)
	vmovupd %ymm5,(%rcx,%rbx,8)
	add    $0x10,%rbx
	cmp    %rbx,%r10
	jne    32890
	cmp    %r10,%r9
	jne    326e2
328ef:
	pop    %rbx
	pop    %r14
	pop    %r15
	pop    %rbp
	vzeroupper
	ret
	nopl   0x0(%rax)

0000000000032a90 <long hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)>:
	push   %rbp
	push   %r15
	push   %r14
	push   %r12
	push   %rbx
	sub    $0x60,%rsp
	vmovupd (%rdi),%ymm1
	vmovupd 0x18(%rdi),%ymm2
	mov    (%rdi),%rbx
	mov    %rbx,0x8(%rsp)
	vmovupd %ymm2,0x28(%rsp)
	vmovupd %ymm1,0x10(%rsp)
	vmovsd %xmm0,0x48(%rsp)
	vzeroupper
	call   330c0 <hotloop::kernels::available_threads()>
	lea    0x8(%rsp),%rcx
	lea    0x10(%rsp),%rdx
	mov    %rcx,0x50(%rsp)
	mov    %rdx,0x58(%rsp)
	cmp    $0x1,%rax
	jne    32bfc
	test   %rbx,%rbx
	jle    32c10
	vmovsd 0x3612(%rip),%xmm0        # 36108
	vmovsd 0x352a(%rip),%xmm1        # 36028
	mov    0x38(%rsp),%rdx
	mov    0x40(%rsp),%rsi
	mov    0x18(%rsp),%rax
	mov    0x20(%rsp),%rcx
	xor    %edi,%edi
	add    $0x10,%rsi
	add    $0x10,%rdx
	jmp    32b3a
	xchg   %ax,%ax
32b20:
	inc    %rdi
	add    $0x600,%rsi
	add    $0x600,%rdx
	cmp    %rbx,%rdi
	je     32c10
32b3a:
	movslq (%rax,%rdi,4),%r8
	test   %r8,%r8
	jle    32b20
	mov    0x30(%rsp),%r10
	mov    %rdi,%r9
	shl    $0x6,%r9
	xor    %r11d,%r11d
	add    %r9,%r8
	jmp    32bc2
	nopw   0x0(%rax,%rax,1)
32b60:
	vdivsd %xmm2,%xmm1,%xmm2
	vmovsd 0x48(%rsp),%xmm3
	inc    %r9
	vmulsd -0x10(%rdx,%r11,1),%xmm3,%xmm3
	vfmadd213sd -0x10(%rsi,%r11,1),%xmm2,%xmm3
	vmovsd %xmm3,-0x10(%rsi,%r11,1)
	vmovsd 0x48(%rsp),%xmm3
	vmulsd -0x8(%rdx,%r11,1),%xmm3,%xmm3
	vfmadd213sd -0x8(%rsi,%r11,1),%xmm2,%xmm3
	vmovsd %xmm3,-0x8(%rsi,%r11,1)
	vmovsd 0x48(%rsp),%xmm3
	vmulsd (%rdx,%r11,1),%xmm3,%xmm3
	vfmadd213sd (%rsi,%r11,1),%xmm2,%xmm3
	vmovsd %xmm3,(%rsi,%r11,1)
	add    $0x18,%r11
	cmp    %r8,%r9
	jge    32b20
32bc2:
	movslq (%rcx,%r9,4),%r14
	mov    0x28(%rsp),%r12
	vmovapd %xmm0,%xmm2
	test   %r14,%r14
	setns  %bpl
	cmp    %r14,%r12
	setg   %r15b
	cmp    $0x1,%r12
	jne    32be8
	vmovsd (%r10),%xmm2
32be8:
	and    %r15b,%bpl
	je     32b60
	vmovsd (%r10,%r14,8),%xmm2
	jmp    32b60
32bfc:
	lea    -0x9d3(%rip),%rsi        # 32230 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>
	lea    0x50(%rsp),%rdx
	mov    %rax,%rdi
	call   33130 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
32c10:
	xor    %eax,%eax
	add    $0x60,%rsp
	pop    %rbx
	pop    %r12
	pop    %r14
	pop    %r15
	pop    %rbp
	ret
	nop

0000000000032e70 <long hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)>:
	push   %r15
	push   %r14
	push   %r12
	push   %rbx
	sub    $0x68,%rsp
	vmovsd 0x31a5(%rip),%xmm2        # 36028
	lea    (%rdi,%rdi,2),%r12
	mov    %rdx,0x20(%rsp)
	vmovsd %xmm1,0x28(%rsp)
	mov    %rdx,%rbx
	mov    %rsi,%r14
	mov    %rdi,%r15
	vmovapd %xmm1,0x50(%rsp)
	mov    %rsi,0x30(%rsp)
	mov    %r12,0x8(%rsp)
	vdivsd %xmm0,%xmm2,%xmm0
	vmovapd %xmm0,0x40(%rsp)
	vmovsd %xmm0,0x38(%rsp)
	call   330c0 <hotloop::kernels::available_threads()>
	lea    0x8(%rsp),%rcx
	lea    0x20(%rsp),%rdx
	mov    %rcx,0x10(%rsp)
	mov    %rdx,0x18(%rsp)
	cmp    $0x1,%rax
	jne    3300c
	vmovapd 0x50(%rsp),%xmm6
	vmovapd 0x40(%rsp),%xmm7
	test   %r15,%r15
	jle    33020
	cmp    $0x10,%r12
	jb     32f1c
	shl    $0x3,%r15
	lea    (%r15,%r15,2),%rax
	lea    (%rbx,%rax,1),%rcx
	add    %r14,%rax
	cmp    %rbx,%rax
	seta   %al
	cmp    %r14,%rcx
	seta   %cl
	test   %cl,%al
	je     33031
32f1c:
	xor    %eax,%eax
32f1e:
	mov    %r12,%rdx
	and    $0x7,%rdx
	mov    %rax,%rcx
	je     32f49
	mov    %rax,%rcx
	nopl   (%rax)
32f30:
	vmulsd (%r14,%rcx,8),%xmm6,%xmm0
	vfmadd213sd (%rbx,%rcx,8),%xmm7,%xmm0
	vmovsd %xmm0,(%rbx,%rcx,8)
	inc    %rcx
	dec    %rdx
	jne    32f30
32f49:
	sub    %r12,%rax
	cmp    $0xfffffffffffffff8,%rax
	ja     33020
	cs nopw 0x0(%rax,%rax,1)
32f60:
	vmulsd (%r14,%rcx,8),%xmm6,%xmm0
	vfmadd213sd (%rbx,%rcx,8),%xmm7,%xmm0
	vmovsd %xmm0,(%rbx,%rcx,8)
	vmulsd 0x8(%r14,%rcx,8),%xmm6,%xmm0
	vfmadd213sd 0x8(%rbx,%rcx,8),%xmm7,%xmm0
	vmovsd %xmm0,0x8(%rbx,%rcx,8)
	vmulsd 0x10(%r14,%rcx,8),%xmm6,%xmm0
	vfmadd213sd 0x10(%rbx,%rcx,8),%xmm7,%xmm0
	vmovsd %xmm0,0x10(%rbx,%rcx,8)
	vmulsd 0x18(%r14,%rcx,8),%xmm6,%xmm0
	vfmadd213sd 0x18(%rbx,%rcx,8),%xmm7,%xmm0
	vmovsd %xmm0,0x18(%rbx,%rcx,8)
	vmulsd 0x20(%r14,%rcx,8),%xmm6,%xmm0
	vfmadd213sd 0x20(%rbx,%rcx,8),%xmm7,%xmm0
	vmovsd %xmm0,0x20(%rbx,%rcx,8)
	vmulsd 0x28(%r14,%rcx,8),%xmm6,%xmm0
	vfmadd213sd 0x28(%rbx,%rcx,8),%xmm7,%xmm0
	vmovsd %xmm0,0x28(%rbx,%rcx,8)
	vmulsd 0x30(%r14,%rcx,8),%xmm6,%xmm0
	vfmadd213sd 0x30(%rbx,%rcx,8),%xmm7,%xmm0
	vmovsd %xmm0,0x30(%rbx,%rcx,8)
	vmulsd 0x38(%r14,%rcx,8),%xmm6,%xmm0
	vfmadd213sd 0x38(%rbx,%rcx,8),%xmm7,%xmm0
	vmovsd %xmm0,0x38(%rbx,%rcx,8)
	add    $0x8,%rcx
	cmp    %rcx,%r12
	jne    32f60
	jmp    33020
3300c:
	lea    -0x9b3(%rip),%rsi        # 32660 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>
	lea    0x10(%rsp),%rdx
	mov    %rax,%rdi
	call   33130 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
33020:
	xor    %eax,%eax
	add    $0x68,%rsp
	pop    %rbx
	pop    %r12
	pop    %r14
	pop    %r15
	vzeroupper
	ret
33031:
	vbroadcastsd %xmm6,%ymm0
	vbroadcastsd %xmm7,%ymm1
	mov    %r12,%rax
	and    $0xfffffffffffffff0,%rax
	xor    %ecx,%ecx
	data16 data16 cs nopw 0x0(%rax,%rax,1)
33050:
	vmulpd (%r14,%rcx,8),%ymm0,%ymm2
	vmulpd 0x20(%r14,%rcx,8),%ymm0,%ymm3
	vmulpd 0x40(%r14,%rcx,8),%ymm0,%ymm4
	vmulpd 0x60(%r14,%rcx,8),%ymm0,%ymm5
	vfmadd213pd (%rbx,%rcx,8),%ymm1,%ymm2
	vfmadd213pd 0x20(%rbx,%rcx,8),%ymm1,%ymm3
	vfmadd213pd 0x40(%rbx,%rcx,8),%ymm1,%ymm4
	vfmadd213pd 0x60(%rbx,%rcx,8),%ymm1,%ymm5
	vmovupd %ymm2,(%rbx,%rcx,8)
	vmovupd %ymm3,0x20(%rbx,%rcx,8)
	vmovupd %ymm4,0x40(%rbx,%rcx,8)
	vmovupd %ymm5,0x60(%rbx,%rcx,8)
	add    $0x10,%rcx
	cmp    %rcx,%rax
	jne    33050
	cmp    %rax,%r12
	je     33020
	jmp    32f1e
	cs nopw 0x0(%rax,%rax,1)
	xchg   %ax,%ax
