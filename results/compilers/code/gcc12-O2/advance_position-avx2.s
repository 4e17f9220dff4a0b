000000000002f660 <void hotloop::kernels::avx2::(anonymous namespace)::advance_mixed_species<double>(hotloop::kernels::Boxes<double>, hotloop::kernels::Range, double const*)>:
	push   %rbp
	mov    %rsp,%rbp
	push   %r15
	mov    %rdi,%r15
	push   %r14
	mov    %rdi,%r14
	push   %r13
	push   %r12
	push   %rbx
	mov    %rdx,%rbx
	and    $0xffffffffffffffe0,%rsp
	sub    $0x40,%rsp
	mov    0x18(%rbp),%rax
	mov    0x20(%rbp),%r12
	vmovd  0x28(%rbp),%xmm2
	mov    %rsi,0x10(%rsp)
	mov    0x38(%rbp),%r13
	mov    %rax,0x18(%rsp)
	mov    0x40(%rbp),%rax
	vmovd  %xmm2,0x30(%rsp)
	mov    %rax,0x38(%rsp)
	call   33180 <hotloop::kernels::caches()>
	mov    0x10(%rsp),%rdi
	mov    %r15,0x8(%rsp)
	mov    %rax,%rdx
	vmovd  0x30(%rsp),%xmm2
	mov    %rdi,%rax
	sub    %r15,%rax
	lea    (%rax,%rax,2),%rax
	shl    $0xa,%rax
	cmp    0x8(%rdx),%rax
	jle    2f6dd
	lea    -0x4(%rdi),%rax
	mov    %rax,0x8(%rsp)
2f6dd:
	mov    0x10(%rsp),%rax
	cmp    %rax,%r15
	jge    2f96d
	lea    (%r15,%r15,2),%rcx
	mov    0x38(%rsp),%rdx
	add    $0x4,%r15
	vmovdqa 0x4a60(%rip),%ymm5        # 34160
	mov    %rcx,%rax
	shl    $0x8,%r15
	vmovdqa 0x4a71(%rip),%ymm4        # 34180
	vmovdqa 0x4a89(%rip),%ymm3        # 341a0
	shl    $0x9,%rax
	shl    $0x6,%rcx
	lea    0x40(%r13,%rax,1),%rsi
	add    %rax,%rdx
	add    $0x300,%rcx
	lea    (%r12,%r15,1),%rax
	mov    %rsi,%rdi
	mov    %rcx,%r8
	mov    %rdx,%r9
	mov    %rax,%rsi
	xchg   %ax,%ax
2f740:
	cmp    %r14,0x8(%rsp)
	jg     2f97c
2f74b:
	mov    0x18(%rsp),%rcx
	mov    %r14,%rax
	shl    $0x6,%rax
	movslq (%rcx,%r14,4),%r15
	add    %rax,%r15
	cmp    %r15,%rax
	jge    2f93c
	lea    (%r15,%r15,2),%r11
	mov    %r8,%rdx
	mov    %r8,0x38(%rsp)
	mov    %rdi,%r10
	sub    %r11,%rdx
	lea    0x4900(%rip),%rcx        # 34080 <hotloop::kernels::avx2::words::mask(long, long)::kStep>
	mov    %r14,0x30(%rsp)
	lea    -0x1800(%rcx,%rdx,8),%r13
	mov    %rsi,0x28(%rsp)
	lea    -0x2fc(%r8),%rcx
	mov    %r9,%rdx
	mov    %rdi,0x20(%rsp)
	jmp    2f835
	cs nopw 0x0(%rax,%rax,1)
2f7b0:
	cmp    %r11,%rcx
	jge    2f7dc
	vmovdqu 0x40(%r13),%ymm7
	vpermps %ymm0,%ymm4,%ymm6
	vmaskmovps -0x20(%r10),%ymm7,%ymm1
	vfmadd213pd 0x20(%rdx),%ymm6,%ymm1
	vmovups 0x20(%rdx),%ymm6
	vblendvps %ymm7,%ymm1,%ymm6,%ymm1
	vmovupd %ymm1,0x20(%rdx)
2f7dc:
	lea    0x7(%rcx),%rsi
	cmp    %r11,%rsi
	jl     2f8f4
2f7e9:
	lea    0x4(%rcx),%rsi
	cmp    %r11,%rsi
	jge    2f818
	vmovdqu 0x60(%r13),%ymm6
	vpermps %ymm0,%ymm3,%ymm1
	vmaskmovps (%r10),%ymm6,%ymm0
	vfmadd213pd 0x40(%rdx),%ymm1,%ymm0
	vmovups 0x40(%rdx),%ymm7
	vblendvps %ymm6,%ymm0,%ymm7,%ymm0
	vmovupd %ymm0,0x40(%rdx)
2f818:
	add    $0x4,%rax
	add    $0x60,%rdx
	add    $0x60,%r13
	add    $0x60,%r10
	add    $0xc,%rcx
	cmp    %r15,%rax
	jge    2f928
2f835:
	vmovd  (%r12,%rax,4),%xmm0
	vpminud %xmm0,%xmm2,%xmm0
	vmovd  %xmm0,%edi
	vmovd  0x4(%r12,%rax,4),%xmm0
	vpminud %xmm0,%xmm2,%xmm0
	vmovd  %xmm0,%esi
	vmovd  0x8(%r12,%rax,4),%xmm0
	vpminud %xmm0,%xmm2,%xmm0
	vmovd  %xmm0,%r14d
	vmovd  0xc(%r12,%rax,4),%xmm0
	vpminud %xmm0,%xmm2,%xmm0
	vmovsd (%rbx,%r14,8),%xmm1
	vmovd  %xmm0,%r8d
	vmovsd (%rbx,%rdi,8),%xmm0
	vmovhpd (%rbx,%r8,8),%xmm1,%xmm1
	vmovhpd (%rbx,%rsi,8),%xmm0,%xmm0
	lea    -0x1(%rcx),%rsi
	vinsertf128 $0x1,%xmm1,%ymm0,%ymm0
	cmp    %r11,%rsi
	jl     2f910
	vmovdqu 0x20(%r13),%ymm7
	vpermps %ymm0,%ymm5,%ymm6
	vmaskmovps -0x40(%r10),%ymm7,%ymm1
	vfmadd213pd (%rdx),%ymm6,%ymm1
	vmovups (%rdx),%ymm7
	vmovdqu 0x20(%r13),%ymm6
	vblendvps %ymm6,%ymm1,%ymm7,%ymm1
2f8c1:
	lea    0x3(%rcx),%rsi
	vmovupd %ymm1,(%rdx)
	cmp    %r11,%rsi
	jge    2f7b0
	vmovupd 0x20(%rdx),%ymm7
	vpermps %ymm0,%ymm4,%ymm1
	vfmadd132pd -0x20(%r10),%ymm7,%ymm1
	lea    0x7(%rcx),%rsi
	vmovupd %ymm1,0x20(%rdx)
	cmp    %r11,%rsi
	jge    2f7e9
2f8f4:
	vmovupd 0x40(%rdx),%ymm6
	vpermps %ymm0,%ymm3,%ymm0
	vfmadd132pd (%r10),%ymm6,%ymm0
	vmovupd %ymm0,0x40(%rdx)
	jmp    2f818
	nopl   (%rax)
2f910:
	vmovupd (%rdx),%ymm7
	vpermps %ymm0,%ymm5,%ymm1
	vfmadd132pd -0x40(%r10),%ymm7,%ymm1
	jmp    2f8c1
	nopl   0x0(%rax)
2f928:
	mov    0x38(%rsp),%r8
	mov    0x30(%rsp),%r14
	mov    0x28(%rsp),%rsi
	mov    0x20(%rsp),%rdi
2f93c:
	mov    0x10(%rsp),%rax
	add    $0x1,%r14
	add    $0x600,%r9
	add    $0x600,%rdi
	add    $0x100,%rsi
	add    $0xc0,%r8
	cmp    %rax,%r14
	jne    2f740
	vzeroupper
2f96d:
	lea    -0x28(%rbp),%rsp
	pop    %rbx
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	pop    %rbp
	ret
2f97c:
	mov    0x18(%rsp),%rcx
	mov    %r8,%rax
	movslq 0x10(%rcx,%r14,4),%rdx
	lea    (%rdx,%rdx,2),%r10
	add    %r8,%r10
	cmp    %r8,%r10
	jle    2f9bf
	lea    0x17c0(%rdi),%rcx
	lea    0x1800(%r9),%rdx
	nopl   0x0(%rax,%rax,1)
2f9a8:
	add    $0x8,%rax
	prefetcht0 (%rcx)
	prefetcht0 (%rdx)
	add    $0x40,%rcx
	add    $0x40,%rdx
	cmp    %rax,%r10
	jg     2f9a8
2f9bf:
	prefetcht0 (%rsi)
	prefetcht0 0x40(%rsi)
	jmp    2f74b
	nopl   0x0(%rax,%rax,1)

000000000002f9d0 <void hotloop::kernels::avx2::(anonymous namespace)::advance_one_species<double>(hotloop::kernels::Boxes<double>, hotloop::kernels::Range, double) [clone .isra.0]>:
	push   %rbp
	mov    %rsp,%rbp
	push   %r15
	mov    %rdx,%r15
	push   %r14
	mov    %rcx,%r14
	push   %r13
	mov    %r9,%r13
	push   %r12
	mov    %r8,%r12
	push   %rbx
	mov    %rdi,%rbx
	and    $0xffffffffffffffe0,%rsp
	sub    $0x40,%rsp
	vdivsd (%rsi),%xmm0,%xmm0
	vbroadcastsd %xmm0,%ymm0
	mov    %r8,0x18(%rsp)
	vmovapd %ymm0,0x20(%rsp)
	vzeroupper
	call   33180 <hotloop::kernels::caches()>
	mov    0x18(%rsp),%r8
	lea    -0x4(%r13),%r9
	mov    %rax,%rdx
	mov    %r13,%rax
	vmovapd 0x20(%rsp),%ymm0
	sub    %r8,%rax
	lea    (%rax,%rax,2),%rax
	shl    $0xa,%rax
	cmp    0x8(%rdx),%rax
	jg     2fa39
	mov    %r8,%r9
2fa39:
	cmp    %r13,%r8
	jge    2fb7e
	lea    (%r8,%r8,2),%r11
	mov    %r11,%rcx
	shl    $0x6,%r11
	shl    $0x9,%rcx
	add    $0x300,%r11
	lea    (%r14,%rcx,1),%r10
	add    %r15,%rcx
	xor    %r14d,%r14d
	lea    0x4617(%rip),%r15        # 34080 <hotloop::kernels::avx2::words::mask(long, long)::kStep>
	nopl   0x0(%rax)
2fa70:
	cmp    %r12,%r9
	jg     2fb90
2fa79:
	movslq (%rbx,%r12,4),%rax
	xor    %edx,%edx
	lea    (%rax,%rax,2),%rdi
	mov    %r10,%rax
	cmp    $0xb,%rdi
	jle    2fbdc
2fa90:
	vmovupd (%rcx,%rdx,8),%ymm1
	vfmadd213pd (%rax),%ymm0,%ymm1
	mov    %rdx,%rsi
	add    $0x60,%rax
	lea    0x17(%rsi),%r8
	vmovupd %ymm1,-0x60(%rax)
	vmovupd 0x20(%rcx,%rdx,8),%ymm1
	vfmadd213pd -0x40(%rax),%ymm0,%ymm1
	vmovupd %ymm1,-0x40(%rax)
	vmovupd 0x40(%rcx,%rdx,8),%ymm1
	add    $0xc,%rdx
	vfmadd213pd -0x20(%rax),%ymm0,%ymm1
	vmovupd %ymm1,-0x20(%rax)
	cmp    %r8,%rdi
	jg     2fa90
	add    $0xf,%rsi
2fad9:
	mov    %rdx,%rax
	cmp    %rsi,%rdi
	jle    2fb1d
2fae1:
	vmovupd (%rcx,%rax,8),%ymm1
	vfmadd213pd (%r10,%rax,8),%ymm0,%ymm1
	mov    %rax,%rsi
	add    $0x7,%rsi
	vmovupd %ymm1,(%r10,%rax,8)
	add    $0x4,%rax
	cmp    %rsi,%rdi
	jg     2fae1
	lea    -0x4(%rdi),%rax
	lea    0x3(%rdx),%rsi
	sub    %rdx,%rax
	and    $0xfffffffffffffffc,%rax
	cmp    %rsi,%rdi
	cmovle %r14,%rax
	lea    0x4(%rdx,%rax,1),%rdx
2fb1d:
	cmp    %rdx,%rdi
	jle    2fb5c
	sub    %rdx,%rdi
	lea    0x0(,%rdx,8),%rsi
	lea    (%rdi,%rdi,1),%rdx
	mov    $0x8,%edi
	lea    (%r10,%rsi,1),%rax
	sub    %rdx,%rdi
	vmovups (%rax),%ymm3
	vmovdqu (%r15,%rdi,4),%ymm2
	vmaskmovps (%rcx,%rsi,1),%ymm2,%ymm1
	vfmadd213pd (%rax),%ymm0,%ymm1
	vblendvps %ymm2,%ymm1,%ymm3,%ymm1
	vmovupd %ymm1,(%rax)
2fb5c:
	add    $0x1,%r12
	add    $0x600,%r10
	add    $0x600,%rcx
	add    $0xc0,%r11
	cmp    %r12,%r13
	jne    2fa70
2fb7e:
	vzeroupper
	lea    -0x28(%rbp),%rsp
	pop    %rbx
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	pop    %rbp
	ret
2fb90:
	movslq 0x10(%rbx,%r12,4),%rdx
	mov    %r11,%rax
	lea    (%rdx,%rdx,2),%rdi
	add    %r11,%rdi
	cmp    %rdi,%r11
	jge    2fa79
	lea    0x1800(%rcx),%rsi
	lea    0x1800(%r10),%rdx
	cs nopw 0x0(%rax,%rax,1)
2fbc0:
	add    $0x8,%rax
	prefetcht0 (%rsi)
	prefetcht0 (%rdx)
	add    $0x40,%rsi
	add    $0x40,%rdx
	cmp    %rdi,%rax
	jl     2fbc0
	jmp    2fa79
2fbdc:
	mov    $0x3,%esi
	jmp    2fad9
	cs nopw 0x0(%rax,%rax,1)

000000000002fe00 <hotloop::kernels::run_on_team<hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::_FUN(void const*, long, long)>:
	mov    %rdx,%rcx
	mov    0x8(%rdi),%rdx
	mov    (%rdi),%rax
	mov    (%rdx),%r9
	mov    (%rax),%rdi
	mov    0x8(%rax),%r10
	imul   %r9,%rsi
	vmovsd (%r10),%xmm0
	mov    %rsi,%rax
	cqto
	idiv   %rcx
	mov    %rax,%r8
	lea    (%r9,%rsi,1),%rax
	mov    0x20(%rdi),%rsi
	cqto
	idiv   %rcx
	mov    0x30(%rdi),%rcx
	mov    0x28(%rdi),%rdx
	mov    0x8(%rdi),%rdi
	cmp    %r9,%r8
	cmovg  %r9,%r8
	cmp    %r9,%rax
	cmovle %rax,%r9
	jmp    2f9d0 <void hotloop::kernels::avx2::(anonymous namespace)::advance_one_species<double>(hotloop::kernels::Boxes<double>, hotloop::kernels::Range, double) [clone .isra.0]>
	cs nopw 0x0(%rax,%rax,1)
	xchg   %ax,%ax

000000000002fe60 <hotloop::kernels::run_on_team<hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#2}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#2}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#2}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#2}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::_FUN(void const*, long, long)>:
	sub    $0x48,%rsp
	mov    %rdx,%r8
	mov    0x8(%rdi),%rdx
	mov    (%rdi),%rax
	mov    (%rdx),%rcx
	mov    (%rax),%r9
	mov    0x8(%rax),%r10
	imul   %rcx,%rsi
	vmovdqu (%r9),%xmm0
	mov    %rsi,%rax
	cqto
	idiv   %r8
	cmp    %rcx,%rax
	cmovg  %rcx,%rax
	mov    %rax,%rdi
	lea    (%rcx,%rsi,1),%rax
	cqto
	idiv   %r8
	mov    (%r10),%rdx
	vmovdqu %xmm0,(%rsp)
	vmovdqu 0x10(%r9),%xmm1
	vmovdqu %xmm1,0x10(%rsp)
	vmovdqu 0x20(%r9),%xmm2
	vmovdqu %xmm2,0x20(%rsp)
	cmp    %rcx,%rax
	cmovle %rax,%rcx
	mov    0x30(%r9),%rax
	mov    %rcx,%rsi
	mov    %rax,0x30(%rsp)
	call   2f660 <void hotloop::kernels::avx2::(anonymous namespace)::advance_mixed_species<double>(hotloop::kernels::Boxes<double>, hotloop::kernels::Range, double const*)>
	add    $0x48,%rsp
	ret
	nopl   0x0(%rax)

00000000000302b0 <long hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)>:
	lea    0x8(%rsp),%r10
	and    $0xffffffffffffffc0,%rsp
	push   -0x8(%r10)
	push   %rbp
	mov    %rsp,%rbp
	push   %r13
	push   %r12
	lea    -0x14040(%rbp),%rax
	lea    -0x14058(%rbp),%rdx
	mov    %rdi,%r12
	push   %r10
	vmovq  %rax,%xmm2
	push   %rbx
	vpinsrq $0x1,%rdx,%xmm2,%xmm1
	sub    $0x14090,%rsp
	mov    0x18(%rdi),%rsi
	vmovsd %xmm0,-0x14068(%rbp)
	cmp    $0x1,%rsi
	je     30490
	lea    0x47(,%rsi,8),%rbx
	and    $0xffffffffffffffc0,%rbx
	cmp    $0x14000,%rbx
	jle    30420
	mov    %rbx,%rdi
	vmovdqa %xmm1,-0x14080(%rbp)
	call   333a0 <hotloop::kernels::acquire_workspace(long)>
	mov    %rax,%rdx
	test   %rax,%rax
	je     3058a
	mov    0x18(%r12),%rsi
	vmovdqa -0x14080(%rbp),%xmm1
30343:
	mov    %rdx,-0x14060(%rbp)
	test   %rsi,%rsi
	jle    3037b
	mov    0x20(%r12),%rax
	xor    %ecx,%ecx
	cs nopw 0x0(%rax,%rax,1)
30360:
	vmovsd -0x14068(%rbp),%xmm0
	vdivsd (%rax,%rcx,8),%xmm0,%xmm0
	vmovsd %xmm0,(%rdx,%rcx,8)
	add    $0x1,%rcx
	cmp    %rsi,%rcx
	jne    30360
3037b:
	mov    0x3e3e(%rip),%rax        # 341c0
	mov    (%r12),%r13
	mov    %rax,(%rdx,%rsi,8)
	lea    -0x14060(%rbp),%rax
	mov    %r12,-0x14040(%rbp)
	mov    %rax,-0x14038(%rbp)
	mov    %r13,-0x14058(%rbp)
	vmovdqa %xmm1,-0x14050(%rbp)
	cmp    $0x17f,%r13
	jg     30440
303bb:
	vmovdqu (%r12),%xmm3
	xor    %edi,%edi
	test   %r13,%r13
	mov    %r13,%rsi
	cmovle %r13,%rdi
	sub    $0x40,%rsp
	vmovdqu %xmm3,(%rsp)
	vmovdqu 0x10(%r12),%xmm4
	vmovdqu %xmm4,0x10(%rsp)
	vmovdqu 0x20(%r12),%xmm5
	vmovdqu %xmm5,0x20(%rsp)
	mov    0x30(%r12),%rax
	mov    %rax,0x30(%rsp)
	call   2f660 <void hotloop::kernels::avx2::(anonymous namespace)::advance_mixed_species<double>(hotloop::kernels::Boxes<double>, hotloop::kernels::Range, double const*)>
	add    $0x40,%rsp
30403:
	cmp    $0x14000,%rbx
	jg     30430
3040c:
	xor    %eax,%eax
3040e:
	lea    -0x20(%rbp),%rsp
	pop    %rbx
	pop    %r10
	pop    %r12
	pop    %r13
	pop    %rbp
	lea    -0x8(%r10),%rsp
	ret
	nop
30420:
	lea    -0x14030(%rbp),%rdx
	jmp    30343
	nopl   0x0(%rax)
30430:
	call   33520 <hotloop::kernels::return_workspace()>
	jmp    3040c
	nopw   0x0(%rax,%rax,1)
30440:
	call   31d30 <hotloop::kernels::available_threads()>
	mov    %rax,%rdi
	movabs $0x2aaaaaaaaaaaaaab,%rax
	imul   %r13
	sar    $0x3f,%r13
	sar    $0x5,%rdx
	sub    %r13,%rdx
	cmp    %rdi,%rdx
	cmovle %rdx,%rdi
	cmp    $0x1,%rdi
	je     3054d
	lea    -0x14050(%rbp),%rdx
	lea    -0x61f(%rip),%rsi        # 2fe60 <hotloop::kernels::run_on_team<hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#2}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#2}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#2}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#2}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::_FUN(void const*, long, long)>
	call   31da0 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
	jmp    30403
	nopl   0x0(%rax)
30490:
	mov    (%rdi),%rbx
	mov    %rdi,-0x14050(%rbp)
	lea    -0x14050(%rbp),%rdi
	lea    -0x14060(%rbp),%rdx
	vmovq  %rdi,%xmm0
	lea    -0x14068(%rbp),%rax
	vpinsrq $0x1,%rdx,%xmm0,%xmm0
	mov    %rax,-0x14048(%rbp)
	mov    %rbx,-0x14060(%rbp)
	vmovdqa %xmm0,-0x14030(%rbp)
	cmp    $0x17f,%rbx
	jg     30508
304d9:
	xor    %r8d,%r8d
	test   %rbx,%rbx
	vmovsd (%rax),%xmm0
	mov    0x30(%r12),%rcx
	mov    0x28(%r12),%rdx
	mov    0x20(%r12),%rsi
	cmovle %rbx,%r8
	mov    %rbx,%r9
	mov    0x8(%r12),%rdi
	call   2f9d0 <void hotloop::kernels::avx2::(anonymous namespace)::advance_one_species<double>(hotloop::kernels::Boxes<double>, hotloop::kernels::Range, double) [clone .isra.0]>
	jmp    3040c
30508:
	call   31d30 <hotloop::kernels::available_threads()>
	mov    %rax,%rdi
	movabs $0x2aaaaaaaaaaaaaab,%rax
	imul   %rbx
	sar    $0x3f,%rbx
	sar    $0x5,%rdx
	sub    %rbx,%rdx
	cmp    %rdi,%rdx
	cmovle %rdx,%rdi
	cmp    $0x1,%rdi
	je     3056d
	lea    -0x14030(%rbp),%rdx
	lea    -0x743(%rip),%rsi        # 2fe00 <hotloop::kernels::run_on_team<hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::_FUN(void const*, long, long)>
	call   31da0 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
	jmp    3040c
3054d:
	mov    -0x14050(%rbp),%rax
	mov    -0x14048(%rbp),%rdx
	mov    (%rax),%r12
	mov    0x8(%rax),%rax
	mov    (%rdx),%r13
	mov    (%rax),%rdx
	jmp    303bb
3056d:
	mov    -0x14030(%rbp),%rax
	mov    -0x14028(%rbp),%rdx
	mov    (%rax),%r12
	mov    (%rdx),%rbx
	mov    0x8(%rax),%rax
	jmp    304d9
3058a:
	mov    $0xffffffffffffff9b,%rax
	jmp    3040e
	cs nopw 0x0(%rax,%rax,1)

0000000000030800 <long hotloop::kernels::advance_position_packed<hotloop::kernels::Avx2, double>(long, double, double, double const*, double*)>:
	push   %rbp
	lea    (%rdi,%rdi,2),%r9
	mov    %rsp,%rbp
	push   %rbx
	lea    0x0(,%r9,8),%rbx
	and    $0xffffffffffffffe0,%rsp
	add    $0xffffffffffffff80,%rsp
	lea    0x30(%rsp),%rax
	vmovsd %xmm0,0x28(%rsp)
	lea    0x10(%rsp),%r10
	vmovq  %rax,%xmm0
	lea    0x28(%rsp),%rax
	mov    %rsi,0x18(%rsp)
	lea    0x18(%rsp),%rsi
	mov    %rdx,0x10(%rsp)
	vmovq  %rax,%xmm3
	lea    0x20(%rsp),%rdx
	vmovsd %xmm1,0x20(%rsp)
	vpinsrq $0x1,%rdx,%xmm0,%xmm0
	vpinsrq $0x1,%rsi,%xmm3,%xmm1
	vinserti128 $0x1,%xmm1,%ymm0,%ymm0
	mov    %r9,0x38(%rsp)
	movq   $0x0,0x30(%rsp)
	mov    %r10,0x60(%rsp)
	vmovdqa %ymm0,0x40(%rsp)
	cmp    $0x3ffff,%rbx
	jg     309f8
	mov    %rdx,%rcx
	mov    $0xf,%r8d
	xor    %edi,%edi
	mov    %rsi,%rdx
30898:
	mov    (%r10),%rsi
	vmovsd (%rcx),%xmm1
	mov    %rdi,%rcx
	vdivsd (%rax),%xmm1,%xmm1
	mov    (%rdx),%rdx
	vbroadcastsd %xmm1,%ymm1
	lea    (%rsi,%rdi,8),%rax
	cmp    %r8,%r9
	jle    30936
	nopw   0x0(%rax,%rax,1)
308c0:
	vmovupd (%rdx,%rcx,8),%ymm0
	vfmadd213pd (%rax),%ymm1,%ymm0
	mov    %rcx,%r8
	sub    $0xffffffffffffff80,%rax
	add    $0x1f,%r8
	vmovupd %ymm0,-0x80(%rax)
	vmovupd 0x20(%rdx,%rcx,8),%ymm0
	vfmadd213pd -0x60(%rax),%ymm1,%ymm0
	vmovupd %ymm0,-0x60(%rax)
	vmovupd 0x40(%rdx,%rcx,8),%ymm0
	vfmadd213pd -0x40(%rax),%ymm1,%ymm0
	vmovupd %ymm0,-0x40(%rax)
	vmovupd 0x60(%rdx,%rcx,8),%ymm0
	add    $0x10,%rcx
	vfmadd213pd -0x20(%rax),%ymm1,%ymm0
	vmovupd %ymm0,-0x20(%rax)
	cmp    %r9,%r8
	jl     308c0
	lea    -0x10(%r9),%rax
	lea    0xf(%rdi),%rcx
	sub    %rdi,%rax
	and    $0xfffffffffffffff0,%rax
	cmp    %r9,%rcx
	mov    $0x0,%ecx
	cmovge %rcx,%rax
	lea    0x10(%rdi,%rax,1),%rdi
30936:
	cmp    %r9,%rdi
	jge    309e8
	lea    0x0(,%rdi,8),%rax
	lea    0x3732(%rip),%r11        # 34080 <hotloop::kernels::avx2::words::mask(long, long)::kStep>
	mov    $0x8,%r10d
	lea    (%rsi,%rax,1),%rcx
	add    %rax,%rdx
	jmp    3098a
	nopl   (%rax)
30960:
	vmovups %xmm0,(%rcx)
	vextractf128 $0x1,%ymm0,%xmm2
	lea    -0x4(%rax),%rsi
	cmp    $0x8,%rax
	jne    309d0
	vmovups %xmm2,0x10(%rcx)
30979:
	add    $0x4,%rdi
	add    $0x20,%rcx
	add    $0x20,%rdx
	cmp    %r9,%rdi
	jge    309e8
3098a:
	mov    %r9,%rax
	mov    $0x4,%esi
	mov    %rcx,%r8
	sub    %rdi,%rax
	cmp    %rsi,%rax
	cmovg  %rsi,%rax
	mov    %r10,%rsi
	add    %rax,%rax
	sub    %rax,%rsi
	vmovdqu (%r11,%rsi,4),%ymm0
	vmaskmovps (%rcx),%ymm0,%ymm2
	vmaskmovps (%rdx),%ymm0,%ymm0
	vfmadd132pd %ymm1,%ymm2,%ymm0
	vmovaps %xmm0,%xmm2
	cmp    $0x3,%rax
	jg     30960
	vmovq  %xmm2,(%r8)
	jmp    30979
	xchg   %ax,%ax
309d0:
	cmp    $0x2,%rsi
	jne    30979
	lea    0x10(%rcx),%r8
	vmovq  %xmm2,(%r8)
	jmp    30979
	nopl   0x0(%rax)
309e8:
	vzeroupper
	mov    -0x8(%rbp),%rbx
	xor    %eax,%eax
	leave
	ret
	nopl   0x0(%rax,%rax,1)
309f8:
	vzeroupper
	call   31d30 <hotloop::kernels::available_threads()>
	sar    $0x11,%rbx
	cmp    %rax,%rbx
	cmovle %rbx,%rax
	mov    %rax,%rdi
	cmp    $0x1,%rax
	je     30a2d
	lea    0x40(%rsp),%rdx
	lea    0x410(%rip),%rsi        # 30e30 <hotloop::kernels::run_on_team<hotloop::kernels::advance_position_packed<hotloop::kernels::Avx2, double>(long, double, double, double const*, double*)::{lambda(long, long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Avx2, double>(long, double, double, double const*, double*)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::_FUN(void const*, long, long)>
	call   31da0 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
	mov    -0x8(%rbp),%rbx
	xor    %eax,%eax
	leave
	ret
30a2d:
	mov    0x40(%rsp),%rsi
	mov    0x60(%rsp),%r10
	mov    0x58(%rsp),%rdx
	mov    0x48(%rsp),%rcx
	mov    (%rsi),%rdi
	mov    0x50(%rsp),%rax
	mov    0x8(%rsi),%r9
	lea    0xf(%rdi),%r8
	jmp    30898
	cs nopw 0x0(%rax,%rax,1)

0000000000030c50 <hotloop::kernels::advance_position_packed<hotloop::kernels::Avx2, double>(long, double, double, double const*, double*)::{lambda(long, long)#1}::operator()(long, long) const>:
	push   %rbp
	mov    %rdi,%r8
	mov    %rdx,%r10
	mov    %rsp,%rbp
	push   %rbx
	mov    0x20(%rdi),%rax
	mov    %rsi,%rbx
	mov    0x8(%r8),%rdx
	mov    (%rax),%rdi
	mov    0x18(%r8),%rax
	vmovsd (%rdx),%xmm1
	mov    (%r8),%rdx
	mov    (%rax),%rcx
	mov    0x10(%r8),%rax
	mov    (%rdx),%rsi
	mov    0x8(%rdx),%r8
	vdivsd (%rax),%xmm1,%xmm1
	cmp    $0x1,%r10
	je     30cda
	mov    %r8,%rdx
	sub    %rsi,%rdx
	lea    0x7e(%rdx),%r9
	add    $0x3f,%rdx
	cmovns %rdx,%r9
	sar    $0x6,%r9
	imul   %r9,%rbx
	mov    %rbx,%rax
	cqto
	idiv   %r10
	shl    $0x6,%rax
	lea    (%rax,%rsi,1),%rdx
	lea    (%r9,%rbx,1),%rax
	cmp    %r8,%rdx
	cmovg  %r8,%rdx
	mov    %rdx,%r11
	cqto
	idiv   %r10
	shl    $0x6,%rax
	add    %rsi,%rax
	mov    %r11,%rsi
	cmp    %rax,%r8
	cmovg  %rax,%r8
30cda:
	lea    0xf(%rsi),%rax
	vbroadcastsd %xmm1,%ymm1
	cmp    %rax,%r8
	jle    30d5f
	lea    -0x10(%r8),%r10
	lea    0x10(%rsi),%r11
	mov    %rsi,%rdx
	sub    %rsi,%r10
	lea    (%rdi,%rsi,8),%rax
	mov    %r10,%r9
	and    $0xfffffffffffffff0,%r9
	add    %r11,%r9
	nopl   0x0(%rax)
30d08:
	vmovupd (%rcx,%rdx,8),%ymm0
	vfmadd213pd (%rax),%ymm1,%ymm0
	sub    $0xffffffffffffff80,%rax
	vmovupd %ymm0,-0x80(%rax)
	vmovupd 0x20(%rcx,%rdx,8),%ymm0
	vfmadd213pd -0x60(%rax),%ymm1,%ymm0
	vmovupd %ymm0,-0x60(%rax)
	vmovupd 0x40(%rcx,%rdx,8),%ymm0
	vfmadd213pd -0x40(%rax),%ymm1,%ymm0
	vmovupd %ymm0,-0x40(%rax)
	vmovupd 0x60(%rcx,%rdx,8),%ymm0
	add    $0x10,%rdx
	vfmadd213pd -0x20(%rax),%ymm1,%ymm0
	vmovupd %ymm0,-0x20(%rax)
	cmp    %r9,%rdx
	jne    30d08
	and    $0xfffffffffffffff0,%r10
	lea    (%r10,%r11,1),%rsi
30d5f:
	cmp    %r8,%rsi
	jge    30e18
	lea    0x0(,%rsi,8),%rax
	lea    0x3309(%rip),%r11        # 34080 <hotloop::kernels::avx2::words::mask(long, long)::kStep>
	mov    $0x8,%r10d
	lea    (%rdi,%rax,1),%rdx
	add    %rax,%rcx
	jmp    30dba
	cs nopw 0x0(%rax,%rax,1)
30d90:
	vmovups %xmm0,(%rdx)
	vextractf128 $0x1,%ymm0,%xmm2
	lea    -0x4(%rax),%rdi
	cmp    $0x8,%rax
	jne    30e00
	vmovups %xmm2,0x10(%rdx)
30da9:
	add    $0x4,%rsi
	add    $0x20,%rdx
	add    $0x20,%rcx
	cmp    %r8,%rsi
	jge    30e18
30dba:
	mov    %r8,%rax
	mov    $0x4,%edi
	mov    %rdx,%r9
	sub    %rsi,%rax
	cmp    %rdi,%rax
	cmovg  %rdi,%rax
	mov    %r10,%rdi
	add    %rax,%rax
	sub    %rax,%rdi
	vmovdqu (%r11,%rdi,4),%ymm0
	vmaskmovps (%rdx),%ymm0,%ymm2
	vmaskmovps (%rcx),%ymm0,%ymm0
	vfmadd132pd %ymm1,%ymm2,%ymm0
	vmovaps %xmm0,%xmm2
	cmp    $0x3,%rax
	jg     30d90
	vmovq  %xmm2,(%r9)
	jmp    30da9
	xchg   %ax,%ax
30e00:
	cmp    $0x2,%rdi
	jne    30da9
	lea    0x10(%rdx),%r9
	vmovq  %xmm2,(%r9)
	jmp    30da9
	nopl   0x0(%rax)
30e18:
	vzeroupper
	mov    -0x8(%rbp),%rbx
	leave
	ret
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax,%rax,1)

0000000000030e30 <hotloop::kernels::run_on_team<hotloop::kernels::advance_position_packed<hotloop::kernels::Avx2, double>(long, double, double, double const*, double*)::{lambda(long, long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Avx2, double>(long, double, double, double const*, double*)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::_FUN(void const*, long, long)>:
	jmp    30c50 <hotloop::kernels::advance_position_packed<hotloop::kernels::Avx2, double>(long, double, double, double const*, double*)::{lambda(long, long)#1}::operator()(long, long) const>
	cs nopw 0x0(%rax,%rax,1)
	nop
