0000000000035f70 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::_FUN(void const*, long, long)>:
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
	jge    360bd
	vmovsd 0x422d(%rip),%xmm3        # 3a1e0
	vmovsd 0x4125(%rip),%xmm2        # 3a0e0
	push   %r14
	lea    (%rdi,%rdi,2),%r10
	push   %rbp
	push   %rbx
	shl    $0x9,%r10
	mov    0x8(%r9),%rcx
	mov    %rdi,%r9
	shl    $0x6,%r9
	mov    0x8(%rcx),%rdx
	lea    (%rdx,%rdi,4),%r11
	lea    (%rdx,%rax,4),%rbx
	xchg   %ax,%ax
35fe0:
	movslq (%r11),%r8
	add    %r9,%r8
	cmp    %r8,%r9
	jge    360a0
	mov    0x10(%rcx),%rbp
	mov    0x30(%rcx),%rax
	mov    0x28(%rcx),%rdx
	mov    0x18(%rcx),%rdi
	lea    0x0(%rbp,%r9,4),%rsi
	add    %r10,%rax
	lea    0x0(%rbp,%r8,4),%r8
	add    %r10,%rdx
	jmp    3607e
	data16 cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax)
36020:
	cmp    %rdi,%rbp
	jge    36086
	mov    0x20(%rcx),%r14
	vdivsd (%r14,%rbp,8),%xmm2,%xmm1
3602f:
	vmovsd (%rdx),%xmm0
	add    $0x4,%rsi
	add    $0x18,%rax
	add    $0x18,%rdx
	vmulsd 0x38(%rcx),%xmm0,%xmm0
	vfmadd213sd -0x18(%rax),%xmm1,%xmm0
	vmovsd %xmm0,-0x18(%rax)
	vmovsd -0x10(%rdx),%xmm0
	vmulsd 0x38(%rcx),%xmm0,%xmm0
	vfmadd213sd -0x10(%rax),%xmm1,%xmm0
	vmovsd %xmm0,-0x10(%rax)
	vmovsd -0x8(%rdx),%xmm0
	vmulsd 0x38(%rcx),%xmm0,%xmm0
	vfmadd213sd -0x8(%rax),%xmm1,%xmm0
	vmovsd %xmm0,-0x8(%rax)
	cmp    %rsi,%r8
	je     360a0
3607e:
	movslq (%rsi),%rbp
	test   %rbp,%rbp
	jns    36020
36086:
	vmovsd %xmm3,%xmm3,%xmm1
	cmp    $0x1,%rdi
	jne    3602f
	mov    0x20(%rcx),%rbp
	vdivsd 0x0(%rbp),%xmm2,%xmm1
	jmp    3602f
	nopl   0x0(%rax,%rax,1)
360a0:
	add    $0x4,%r11
	add    $0x40,%r9
	add    $0x600,%r10
	cmp    %r11,%rbx
	jne    35fe0
	pop    %rbx
	pop    %rbp
	pop    %r14
	ret
360bd:
	ret
	xchg   %ax,%ax

00000000000362f0 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::_FUN(void const*, long, long)>:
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
	jge    36490
	push   %rbp
	mov    %rax,%r10
	mov    %rcx,%r11
	mov    %rsp,%rbp
	push   %r12
	push   %rbx
	sub    %rcx,%r10
	mov    0x8(%r9),%rdi
	mov    (%rdi),%rsi
	mov    0x10(%rdi),%r8
	cmp    $0x1,%r10
	je     36460
	lea    (%rsi,%rax,8),%rbx
	lea    0x8(%rdi),%r12
	lea    0x0(,%rcx,8),%rdx
	cmp    %rbx,%r12
	lea    (%rsi,%rdx,1),%r9
	lea    0x20(%rdi),%r12
	setae  %bl
	cmp    %r12,%r9
	setae  %r12b
	or     %r12b,%bl
	je     36460
	lea    0x8(%r8,%rdx,1),%r12
	mov    %r9,%rbx
	sub    %r12,%rbx
	cmp    $0x10,%rbx
	jbe    36460
	lea    -0x1(%r10),%rax
	cmp    $0x2,%rax
	jbe    36496
	vbroadcastsd 0x8(%rdi),%ymm2
	vbroadcastsd 0x18(%rdi),%ymm1
	mov    %r10,%rbx
	lea    (%r8,%rdx,1),%rax
	shr    $0x2,%rbx
	xor    %edx,%edx
	shl    $0x5,%rbx
	xchg   %ax,%ax
363c0:
	vmulpd (%rax,%rdx,1),%ymm2,%ymm0
	vfmadd213pd (%r9,%rdx,1),%ymm1,%ymm0
	vmovupd %ymm0,(%r9,%rdx,1)
	add    $0x20,%rdx
	cmp    %rdx,%rbx
	jne    363c0
	test   $0x3,%r10b
	je     36491
	mov    %r10,%rax
	and    $0xfffffffffffffffc,%rax
	sub    %rax,%r10
	add    %rax,%rcx
	cmp    $0x1,%r10
	je     3649d
	vzeroupper
363fe:
	add    %r11,%rax
	vmovddup 0x8(%rdi),%xmm0
	vmovddup 0x18(%rdi),%xmm1
	shl    $0x3,%rax
	vmulpd (%r8,%rax,1),%xmm0,%xmm0
	lea    (%rsi,%rax,1),%rdx
	vfmadd213pd (%rdx),%xmm1,%xmm0
	vmovupd %xmm0,(%rdx)
	test   $0x1,%r10b
	je     36450
	and    $0xfffffffffffffffe,%r10
	add    %r10,%rcx
3642f:
	shl    $0x3,%rcx
	vmovsd (%r8,%rcx,1),%xmm0
	lea    (%rsi,%rcx,1),%rax
	vmulsd 0x8(%rdi),%xmm0,%xmm0
	vmovsd (%rax),%xmm4
	vfmadd132sd 0x18(%rdi),%xmm4,%xmm0
	vmovsd %xmm0,(%rax)
36450:
	pop    %rbx
	pop    %r12
	pop    %rbp
	ret
	data16 cs nopw 0x0(%rax,%rax,1)
36460:
	vmovsd (%r8,%rcx,8),%xmm0
	vmovsd (%rsi,%rcx,8),%xmm3
	vmulsd 0x8(%rdi),%xmm0,%xmm0
	vfmadd132sd 0x18(%rdi),%xmm3,%xmm0
	vmovsd %xmm0,(%rsi,%rcx,8)
	inc    %rcx
	cmp    %rcx,%rax
	jne    36460
	jmp    36450
	data16 cs nopw 0x0(%rax,%rax,1)
36490:
	ret
36491:
	vzeroupper
	jmp    36450
36496:
	xor    %eax,%eax
	jmp    363fe
3649d:
	vzeroupper
	jmp    3642f
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax)

0000000000036670 <long hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)>:
	push   %r14
	push   %rbp
	push   %rbx
	sub    $0x60,%rsp
	mov    0x30(%rdi),%rax
	vmovdqu (%rdi),%xmm4
	vmovdqu 0x10(%rdi),%xmm5
	vmovdqu 0x20(%rdi),%xmm6
	vmovsd %xmm0,0x58(%rsp)
	mov    %rax,0x50(%rsp)
	mov    (%rdi),%rax
	mov    %rax,0x8(%rsp)
	lea    0x8(%rsp),%rax
	vmovdqa %xmm4,0x20(%rsp)
	vmovq  %rax,%xmm0
	lea    0x20(%rsp),%rax
	vmovdqa %xmm5,0x30(%rsp)
	vmovdqa %xmm6,0x40(%rsp)
	vpinsrq $0x1,%rax,%xmm0,%xmm0
	vmovdqa %xmm0,0x10(%rsp)
	call   36d80 <hotloop::kernels::available_threads()>
	cmp    $0x1,%rax
	je     366f4
	mov    %rax,%rdi
	lea    0x10(%rsp),%rdx
	lea    -0x774(%rip),%rsi        # 35f70 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Reference, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::_FUN(void const*, long, long)>
	call   36df0 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
366e9:
	add    $0x60,%rsp
	xor    %eax,%eax
	pop    %rbx
	pop    %rbp
	pop    %r14
	ret
366f4:
	mov    0x10(%rsp),%rax
	mov    (%rax),%rdx
	xor    %eax,%eax
	test   %rdx,%rdx
	cmovle %rdx,%rax
	cmp    %rax,%rdx
	jle    366e9
	mov    0x18(%rsp),%rcx
	vmovsd 0x3ac9(%rip),%xmm3        # 3a1e0
	mov    %rax,%r9
	lea    (%rax,%rax,2),%r10
	vmovsd 0x39ba(%rip),%xmm2        # 3a0e0
	shl    $0x6,%r9
	shl    $0x9,%r10
	mov    0x8(%rcx),%rsi
	lea    (%rsi,%rax,4),%r11
	lea    (%rsi,%rdx,4),%rbx
	nopw   0x0(%rax,%rax,1)
36740:
	movslq (%r11),%r8
	add    %r9,%r8
	cmp    %r8,%r9
	jge    36800
	mov    0x10(%rcx),%rbp
	mov    0x30(%rcx),%rax
	mov    0x28(%rcx),%rdx
	mov    0x18(%rcx),%rdi
	lea    0x0(%rbp,%r9,4),%rsi
	add    %r10,%rax
	lea    0x0(%rbp,%r8,4),%r8
	add    %r10,%rdx
	jmp    367de
	data16 cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax)
36780:
	cmp    %rdi,%rbp
	jge    367e6
	mov    0x20(%rcx),%r14
	vdivsd (%r14,%rbp,8),%xmm2,%xmm1
3678f:
	vmovsd (%rdx),%xmm0
	add    $0x4,%rsi
	add    $0x18,%rax
	add    $0x18,%rdx
	vmulsd 0x38(%rcx),%xmm0,%xmm0
	vfmadd213sd -0x18(%rax),%xmm1,%xmm0
	vmovsd %xmm0,-0x18(%rax)
	vmovsd -0x10(%rdx),%xmm0
	vmulsd 0x38(%rcx),%xmm0,%xmm0
	vfmadd213sd -0x10(%rax),%xmm1,%xmm0
	vmovsd %xmm0,-0x10(%rax)
	vmovsd -0x8(%rdx),%xmm0
	vmulsd 0x38(%rcx),%xmm0,%xmm0
	vfmadd213sd -0x8(%rax),%xmm1,%xmm0
	vmovsd %xmm0,-0x8(%rax)
	cmp    %rsi,%r8
	je     36800
367de:
	movslq (%rsi),%rbp
	test   %rbp,%rbp
	jns    36780
367e6:
	vmovsd %xmm3,%xmm3,%xmm1
	cmp    $0x1,%rdi
	jne    3678f
	mov    0x20(%rcx),%rbp
	vdivsd 0x0(%rbp),%xmm2,%xmm1
	jmp    3678f
	nopl   0x0(%rax,%rax,1)
36800:
	add    $0x4,%r11
	add    $0x40,%r9
	add    $0x600,%r10
	cmp    %r11,%rbx
	jne    36740
	add    $0x60,%rsp
	xor    %eax,%eax
	pop    %rbx
	pop    %rbp
	pop    %r14
	ret
	cs nopw 0x0(%rax,%rax,1)
	nopl   (%rax)

0000000000036ac0 <long hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)>:
	push   %rbp
	lea    (%rdi,%rdi,2),%rax
	mov    %rsp,%rbp
	push   %r12
	push   %rbx
	and    $0xffffffffffffffe0,%rsp
	sub    $0x40,%rsp
	vmovsd %xmm1,0x28(%rsp)
	vmovsd 0x35ff(%rip),%xmm1        # 3a0e0
	mov    %rax,0x8(%rsp)
	lea    0x8(%rsp),%rax
	mov    %rdx,0x20(%rsp)
	mov    %rsi,0x30(%rsp)
	vdivsd %xmm0,%xmm1,%xmm0
	vmovsd %xmm0,0x38(%rsp)
	vmovq  %rax,%xmm0
	lea    0x20(%rsp),%rax
	vpinsrq $0x1,%rax,%xmm0,%xmm0
	vmovdqa %xmm0,0x10(%rsp)
	call   36d80 <hotloop::kernels::available_threads()>
	cmp    $0x1,%rax
	je     36b40
	mov    %rax,%rdi
	lea    0x10(%rsp),%rdx
	lea    -0x83f(%rip),%rsi        # 362f0 <hotloop::kernels::run_on_team<hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::(anonymous namespace)::parallel_for<hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Reference, double>(long, double, double, double const*, double*)::{lambda(long)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::_FUN(void const*, long, long)>
	call   36df0 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
36b34:
	lea    -0x10(%rbp),%rsp
	xor    %eax,%eax
	pop    %rbx
	pop    %r12
	pop    %rbp
	ret
	nop
36b40:
	mov    0x10(%rsp),%rax
	mov    (%rax),%rsi
	xor    %eax,%eax
	test   %rsi,%rsi
	cmovle %rsi,%rax
	cmp    %rax,%rsi
	jle    36b34
	mov    0x18(%rsp),%rcx
	mov    %rsi,%r9
	mov    %rax,%r11
	sub    %rax,%r9
	mov    (%rcx),%rdx
	mov    0x10(%rcx),%rdi
	cmp    $0x1,%r9
	je     36c90
	lea    (%rdx,%rsi,8),%rbx
	lea    0x8(%rcx),%r12
	lea    0x0(,%rax,8),%r10
	cmp    %rbx,%r12
	lea    (%rdx,%r10,1),%r8
	lea    0x20(%rcx),%r12
	setae  %bl
	cmp    %r12,%r8
	setae  %r12b
	or     %r12b,%bl
	je     36c90
	lea    0x8(%rdi,%r10,1),%r12
	mov    %r8,%rbx
	sub    %r12,%rbx
	cmp    $0x10,%rbx
	jbe    36c90
	lea    -0x1(%r9),%rsi
	cmp    $0x2,%rsi
	jbe    36cc4
	vbroadcastsd 0x8(%rcx),%ymm2
	vbroadcastsd 0x18(%rcx),%ymm1
	mov    %r9,%rbx
	add    %rdi,%r10
	shr    $0x2,%rbx
	xor    %esi,%esi
	shl    $0x5,%rbx
	data16 cs nopw 0x0(%rax,%rax,1)
	nopl   (%rax)
36bf0:
	vmulpd (%r10,%rsi,1),%ymm2,%ymm0
	vfmadd213pd (%r8,%rsi,1),%ymm1,%ymm0
	vmovupd %ymm0,(%r8,%rsi,1)
	add    $0x20,%rsi
	cmp    %rsi,%rbx
	jne    36bf0
	mov    %r9,%rsi
	and    $0xfffffffffffffffc,%rsi
	add    %rsi,%rax
	test   $0x3,%r9b
	je     36cbc
	sub    %rsi,%r9
	cmp    $0x1,%r9
	je     36cb7
	vzeroupper
36c2f:
	add    %r11,%rsi
	vmovddup 0x8(%rcx),%xmm0
	vmovddup 0x18(%rcx),%xmm1
	shl    $0x3,%rsi
	vmulpd (%rdi,%rsi,1),%xmm0,%xmm0
	lea    (%rdx,%rsi,1),%r8
	vfmadd213pd (%r8),%xmm1,%xmm0
	vmovupd %xmm0,(%r8)
	test   $0x1,%r9b
	je     36b34
	and    $0xfffffffffffffffe,%r9
	add    %r9,%rax
36c64:
	shl    $0x3,%rax
	vmovsd (%rdi,%rax,1),%xmm0
	add    %rax,%rdx
	xor    %eax,%eax
	vmulsd 0x8(%rcx),%xmm0,%xmm0
	vmovsd (%rdx),%xmm4
	vfmadd132sd 0x18(%rcx),%xmm4,%xmm0
	vmovsd %xmm0,(%rdx)
	lea    -0x10(%rbp),%rsp
	pop    %rbx
	pop    %r12
	pop    %rbp
	ret
	xchg   %ax,%ax
36c90:
	vmovsd (%rdi,%rax,8),%xmm0
	vmovsd (%rdx,%rax,8),%xmm3
	vmulsd 0x8(%rcx),%xmm0,%xmm0
	vfmadd132sd 0x18(%rcx),%xmm3,%xmm0
	vmovsd %xmm0,(%rdx,%rax,8)
	inc    %rax
	cmp    %rax,%rsi
	jne    36c90
	jmp    36b34
36cb7:
	vzeroupper
	jmp    36c64
36cbc:
	vzeroupper
	jmp    36b34
36cc4:
	xor    %esi,%esi
	jmp    36c2f
	nopl   0x0(%rax,%rax,1)
