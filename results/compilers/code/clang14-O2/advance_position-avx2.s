000000000002f490 <hotloop::kernels::run_on_team<hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>:
	push   %rbp
	push   %r15
	push   %r14
	push   %r13
	push   %r12
	push   %rbx
	sub    $0x18,%rsp
	mov    %rdx,%rcx
	mov    (%rdi),%rbx
	mov    0x8(%rdi),%rax
	mov    (%rax),%rdi
	mov    %rdi,%rax
	imul   %rsi,%rax
	mov    %rax,%rdx
	or     %rcx,%rdx
	shr    $0x20,%rdx
	je     2f4c8
	cqto
	idiv   %rcx
	mov    %rax,%r12
	jmp    2f4cf
2f4c8:
	xor    %edx,%edx
	div    %ecx
	mov    %eax,%r12d
2f4cf:
	cmp    %r12,%rdi
	cmovl  %rdi,%r12
	add    $0x1,%rsi
	imul   %rdi,%rsi
	mov    %rsi,%rax
	or     %rcx,%rax
	shr    $0x20,%rax
	je     2f4f4
	mov    %rsi,%rax
	cqto
	idiv   %rcx
	jmp    2f4fa
2f4f4:
	mov    %esi,%eax
	xor    %edx,%edx
	div    %ecx
2f4fa:
	cmp    %rax,%rdi
	cmovl  %rdi,%rax
	mov    (%rbx),%rsi
	mov    0x8(%rbx),%rcx
	mov    0x8(%rsi),%r15
	mov    0x20(%rsi),%rdx
	mov    0x28(%rsi),%r13
	vmovsd (%rcx),%xmm0
	vdivsd (%rdx),%xmm0,%xmm0
	vmovapd %xmm0,(%rsp)
	mov    0x30(%rsi),%r14
	mov    %rax,%rcx
	sub    %r12,%rcx
	shl    $0xa,%rcx
	lea    (%rcx,%rcx,2),%rbx
	mov    %rax,%rbp
	call   33a30 <hotloop::kernels::caches()>
	cmp    0x8(%rax),%rbx
	lea    -0x4(%rbp),%r9
	cmovle %r12,%r9
	cmp    %r12,%rbp
	jle    2f6d5
	mov    %rbp,%r11
	vbroadcastsd (%rsp),%ymm0
	mov    %r12,%rax
	shl    $0x9,%rax
	lea    (%rax,%rax,2),%rcx
	mov    %rcx,%rdx
	or     $0x40,%rdx
	lea    (%r14,%rdx,1),%rsi
	add    %r13,%rdx
	lea    (%r14,%rcx,1),%rdi
	add    %r13,%rcx
	lea    0x5b90(%rip),%r8        # 35110 <hotloop::kernels::avx2::words::mask(long, long)::kStep>
	jmp    2f5b9
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax)
2f590:
	add    $0x1,%r12
	add    $0x600,%rsi
	add    $0x600,%rdx
	add    $0x600,%rdi
	add    $0x600,%rcx
	cmp    %r11,%r12
	je     2f6d5
2f5b9:
	cmp    %r9,%r12
	jge    2f5f4
	movslq 0x10(%r15,%r12,4),%rbp
	test   %rbp,%rbp
	jle    2f5f4
	lea    0x4(%r12),%rax
	shl    $0x6,%rax
	lea    (%rax,%rax,2),%rax
	lea    0x0(%rbp,%rbp,2),%rbp
	add    %rax,%rbp
	nopl   (%rax)
2f5e0:
	prefetcht0 0x0(%r13,%rax,8)
	prefetcht0 (%r14,%rax,8)
	add    $0x8,%rax
	cmp    %rbp,%rax
	jl     2f5e0
2f5f4:
	movslq (%r15,%r12,4),%rax
	lea    (%rax,%rax,2),%rax
	cmp    $0xc,%rax
	jge    2f610
	xor    %ebp,%ebp
	jmp    2f666
	cs nopw 0x0(%rax,%rax,1)
2f610:
	xor    %ebx,%ebx
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax)
2f620:
	vmovupd -0x40(%rdx,%rbx,8),%ymm1
	vfmadd213pd -0x40(%rsi,%rbx,8),%ymm0,%ymm1
	vmovupd %ymm1,-0x40(%rsi,%rbx,8)
	vmovupd -0x20(%rdx,%rbx,8),%ymm1
	vfmadd213pd -0x20(%rsi,%rbx,8),%ymm0,%ymm1
	vmovupd %ymm1,-0x20(%rsi,%rbx,8)
	vmovupd (%rdx,%rbx,8),%ymm1
	vfmadd213pd (%rsi,%rbx,8),%ymm0,%ymm1
	vmovupd %ymm1,(%rsi,%rbx,8)
	lea    0xc(%rbx),%rbp
	add    $0x18,%rbx
	cmp    %rax,%rbx
	mov    %rbp,%rbx
	jle    2f620
2f666:
	lea    0x4(%rbp),%rbx
	cmp    %rax,%rbx
	jg     2f690
	nop
2f670:
	vmovupd (%rcx,%rbp,8),%ymm1
	vfmadd213pd (%rdi,%rbp,8),%ymm0,%ymm1
	vmovupd %ymm1,(%rdi,%rbp,8)
	lea    0x4(%rbp),%rbx
	add    $0x8,%rbp
	cmp    %rax,%rbp
	mov    %rbx,%rbp
	jle    2f670
2f690:
	mov    %rbp,%rbx
	sub    %rax,%rbx
	jge    2f590
	mov    %r12,%rax
	shl    $0x9,%rax
	lea    (%rax,%rax,2),%rax
	lea    (%rax,%r13,1),%r10
	add    %r14,%rax
	vmovupd (%rax,%rbp,8),%ymm1
	vmovups 0x20(%r8,%rbx,8),%ymm2
	vmaskmovps (%r10,%rbp,8),%ymm2,%ymm3
	vfmadd213pd %ymm1,%ymm0,%ymm3
	vblendvps %ymm2,%ymm3,%ymm1,%ymm1
	vmovups %ymm1,(%rax,%rbp,8)
	jmp    2f590
2f6d5:
	add    $0x18,%rsp
	pop    %rbx
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	pop    %rbp
	vzeroupper
	ret
	nopw   0x0(%rax,%rax,1)

000000000002f6f0 <hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1}::operator()(long, long) const>:
	push   %rbp
	push   %r15
	push   %r14
	push   %r13
	push   %r12
	push   %rbx
	sub    $0x58,%rsp
	mov    %rdx,%rcx
	mov    (%rdi),%r8
	mov    0x8(%rdi),%rax
	mov    (%rax),%rdi
	mov    %rdi,%rax
	imul   %rsi,%rax
	mov    %rax,%rdx
	or     %rcx,%rdx
	shr    $0x20,%rdx
	je     2f728
	cqto
	idiv   %rcx
	mov    %rax,%rbx
	jmp    2f72e
2f728:
	xor    %edx,%edx
	div    %ecx
	mov    %eax,%ebx
2f72e:
	cmp    %rbx,%rdi
	cmovl  %rdi,%rbx
	add    $0x1,%rsi
	imul   %rdi,%rsi
	mov    %rsi,%rax
	or     %rcx,%rax
	shr    $0x20,%rax
	je     2f756
	mov    %rsi,%rax
	cqto
	idiv   %rcx
	mov    %rax,%rbp
	jmp    2f75e
2f756:
	mov    %esi,%eax
	xor    %edx,%edx
	div    %ecx
	mov    %eax,%ebp
2f75e:
	cmp    %rbp,%rdi
	cmovl  %rdi,%rbp
	mov    (%r8),%rax
	mov    0x8(%r8),%rcx
	mov    0x8(%rax),%rdx
	mov    %rdx,0x18(%rsp)
	mov    0x10(%rax),%rdx
	mov    %rdx,0x40(%rsp)
	mov    0x18(%rax),%r15d
	mov    0x28(%rax),%rdx
	mov    %rdx,0x10(%rsp)
	mov    0x30(%rax),%rax
	mov    %rax,0x8(%rsp)
	mov    (%rcx),%r14
	mov    %rbp,%rax
	sub    %rbx,%rax
	shl    $0xa,%rax
	lea    (%rax,%rax,2),%r12
	call   33a30 <hotloop::kernels::caches()>
	cmp    0x8(%rax),%r12
	lea    -0x4(%rbp),%rax
	cmovle %rbx,%rax
	mov    %rax,0x48(%rsp)
	mov    %rbp,0x50(%rsp)
	cmp    %rbx,%rbp
	jle    2fa9e
	mov    %rbx,%rsi
	vmovd  %r15d,%xmm0
	vpbroadcastd %xmm0,%xmm0
	mov    %rbx,%rax
	shl    $0x6,%rax
	lea    (%rax,%rax,2),%rcx
	mov    0x8(%rsp),%rax
	lea    (%rax,%rcx,8),%rdx
	add    $0x40,%rdx
	mov    0x10(%rsp),%rax
	lea    (%rax,%rcx,8),%r13
	lea    0x5952(%rip),%rax        # 35150
	mov    %rax,0x30(%rsp)
	xor    %eax,%eax
	mov    %rax,0x28(%rsp)
	mov    %r13,0x20(%rsp)
	jmp    2f84f
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax,%rax,1)
2f820:
	mov    0x38(%rsp),%rsi
	add    $0x1,%rsi
	addq   $0xc0,0x28(%rsp)
	addq   $0x600,0x20(%rsp)
	addq   $0xfffffffffffffa00,0x30(%rsp)
	cmp    0x50(%rsp),%rsi
	je     2fa9e
2f84f:
	cmp    0x48(%rsp),%rsi
	jge    2f8b5
	lea    0x4(%rsi),%r8
	mov    0x18(%rsp),%rdi
	movslq 0x10(%rdi,%rsi,4),%rbp
	test   %rbp,%rbp
	mov    0x10(%rsp),%rbx
	mov    0x8(%rsp),%rax
	jle    2f8a1
	mov    %r8,%rdi
	shl    $0x6,%rdi
	lea    (%rdi,%rdi,2),%rdi
	lea    0x0(%rbp,%rbp,2),%rbp
	add    %rdi,%rbp
	cs nopw 0x0(%rax,%rax,1)
2f890:
	prefetcht0 (%rbx,%rdi,8)
	prefetcht0 (%rax,%rdi,8)
	add    $0x8,%rdi
	cmp    %rbp,%rdi
	jl     2f890
2f8a1:
	shl    $0x8,%r8
	mov    0x40(%rsp),%rdi
	prefetcht0 (%rdi,%r8,1)
	prefetcht0 0x40(%rdi,%r8,1)
2f8b5:
	mov    %rsi,0x38(%rsp)
	mov    0x18(%rsp),%rax
	movslq (%rax,%rsi,4),%rbp
	test   %rbp,%rbp
	jle    2f820
	mov    0x38(%rsp),%rax
	shl    $0x6,%rax
	lea    (%rax,%rbp,1),%r9
	lea    (%r9,%r9,2),%r8
	shl    $0x3,%rbp
	lea    0x0(%rbp,%rbp,2),%rbp
	mov    0x30(%rsp),%rsi
	sub    %rbp,%rsi
	mov    %rsi,(%rsp)
	mov    0x20(%rsp),%r11
	mov    0x28(%rsp),%r10
	jmp    2f92e
	xchg   %ax,%ax
2f900:
	vpermpd $0xfe,%ymm1,%ymm1
	vmovupd 0x40(%r13,%r10,8),%ymm2
	vfmadd213pd (%rdx,%r10,8),%ymm1,%ymm2
	vmovupd %ymm2,(%rdx,%r10,8)
2f919:
	add    $0x4,%rax
	add    $0xc,%r10
	add    $0x60,%r11
	cmp    %r9,%rax
	jge    2f820
2f92e:
	mov    0x40(%rsp),%rsi
	vmovdqu (%rsi,%rax,4),%xmm1
	vpmaxud %xmm0,%xmm1,%xmm2
	vpcmpeqd %xmm2,%xmm1,%xmm2
	vblendvps %xmm2,%xmm0,%xmm1,%xmm1
	vextractps $0x1,%xmm1,%ebp
	vextractps $0x2,%xmm1,%ebx
	vextractps $0x3,%xmm1,%esi
	vmovd  %xmm1,%edi
	vmovsd (%r14,%rdi,8),%xmm1
	vmovhpd (%r14,%rbp,8),%xmm1,%xmm2
	vbroadcastsd (%r14,%rbx,8),%ymm3
	vbroadcastsd (%r14,%rsi,8),%ymm1
	lea    (%rcx,%r10,1),%r15
	add    $0x4,%r15
	cmp    %r8,%r15
	jle    2f9c0
	lea    (%rcx,%r10,1),%rsi
	cmp    %r8,%rsi
	jge    2f9db
	vpermpd $0x40,%ymm2,%ymm4
	vmovupd -0x40(%rdx,%r10,8),%ymm5
	mov    (%rsp),%rsi
	vmovups -0x20(%rsi,%r10,8),%ymm6
	vmaskmovps (%r11),%ymm6,%ymm7
	vfmadd213pd %ymm5,%ymm4,%ymm7
	vblendvps %ymm6,%ymm7,%ymm5,%ymm4
	vmovups %ymm4,-0x40(%rdx,%r10,8)
	jmp    2f9db
	nopl   0x0(%rax)
2f9c0:
	vpermpd $0x40,%ymm2,%ymm4
	vmovupd 0x0(%r13,%r10,8),%ymm5
	vfmadd213pd -0x40(%rdx,%r10,8),%ymm4,%ymm5
	vmovupd %ymm5,-0x40(%rdx,%r10,8)
2f9db:
	vblendpd $0x4,%ymm3,%ymm2,%ymm2
	lea    (%rcx,%r10,1),%r12
	add    $0x8,%r12
	cmp    %r8,%r12
	jle    2fa30
	cmp    %r8,%r15
	jge    2fa4b
	vpermilpd $0x3,%ymm2,%ymm3
	vmovupd -0x20(%rdx,%r10,8),%ymm4
	mov    (%rsp),%rsi
	vmovups (%rsi,%r10,8),%ymm5
	vmaskmovps 0x20(%r11),%ymm5,%ymm6
	vfmadd213pd %ymm4,%ymm3,%ymm6
	vblendvps %ymm5,%ymm6,%ymm4,%ymm3
	vmovups %ymm3,-0x20(%rdx,%r10,8)
	jmp    2fa4b
	cs nopw 0x0(%rax,%rax,1)
	xchg   %ax,%ax
2fa30:
	vpermilpd $0x3,%ymm2,%ymm3
	vmovupd 0x20(%r13,%r10,8),%ymm4
	vfmadd213pd -0x20(%rdx,%r10,8),%ymm3,%ymm4
	vmovupd %ymm4,-0x20(%rdx,%r10,8)
2fa4b:
	vblendpd $0x8,%ymm1,%ymm2,%ymm1
	lea    (%rcx,%r10,1),%rsi
	add    $0xc,%rsi
	cmp    %r8,%rsi
	jle    2f900
	cmp    %r8,%r12
	jge    2f919
	vpermpd $0xfe,%ymm1,%ymm1
	vmovupd (%rdx,%r10,8),%ymm2
	mov    (%rsp),%rsi
	vmovups 0x20(%rsi,%r10,8),%ymm3
	vmaskmovps 0x40(%r11),%ymm3,%ymm4
	vfmadd213pd %ymm2,%ymm1,%ymm4
	vblendvps %ymm3,%ymm4,%ymm2,%ymm1
	vmovups %ymm1,(%rdx,%r10,8)
	jmp    2f919
2fa9e:
	add    $0x58,%rsp
	pop    %rbx
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	pop    %rbp
	vzeroupper
	ret

000000000002fab0 <hotloop::kernels::run_on_team<hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>:
	jmp    2f6f0 <hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1}::operator()(long, long) const>
	cs nopw 0x0(%rax,%rax,1)
	nop

000000000002ff90 <long hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)>:
	push   %rbp
	mov    %rsp,%rbp
	push   %r15
	push   %r14
	push   %r13
	push   %r12
	push   %rbx
	and    $0xffffffffffffffc0,%rsp
	sub    $0x140c0,%rsp
	mov    %rdi,%r12
	vmovsd %xmm0,0x30(%rsp)
	mov    0x18(%rdi),%rcx
	cmp    $0x1,%rcx
	jne    3020b
	mov    (%r12),%rax
	mov    %r12,0x40(%rsp)
	lea    0x30(%rsp),%rcx
	mov    %rcx,0x48(%rsp)
	mov    %rax,0x50(%rsp)
	cmp    $0x17f,%rax
	mov    %rax,0x38(%rsp)
	jle    30038
	movabs $0xaaaaaaaaaaaaaaab,%rcx
	mul    %rcx
	mov    %rdx,%r14
	shr    $0x7,%r14
	call   32540 <hotloop::kernels::available_threads()>
	lea    0x40(%rsp),%rcx
	mov    %rcx,0x80(%rsp)
	lea    0x50(%rsp),%rcx
	mov    %rcx,0x88(%rsp)
	cmp    %rax,%r14
	jl     302e0
	mov    %rax,%r14
	cmp    $0x1,%rax
	jne    302e0
	vmovsd 0x30(%rsp),%xmm0
	mov    0x38(%rsp),%rax
30038:
	mov    %rax,%r13
	sar    $0x3f,%r13
	and    %rax,%r13
	mov    0x8(%r12),%r14
	mov    0x20(%r12),%rcx
	mov    0x28(%r12),%r15
	vdivsd (%rcx),%xmm0,%xmm0
	vmovapd %xmm0,0x70(%rsp)
	mov    0x30(%r12),%r12
	sub    %r13,%rax
	shl    $0xa,%rax
	lea    (%rax,%rax,2),%rbx
	call   33a30 <hotloop::kernels::caches()>
	mov    0x38(%rsp),%r11
	cmp    0x8(%rax),%rbx
	lea    -0x4(%r11),%r9
	cmovle %r13,%r9
	test   %r11,%r11
	jle    3046b
	vbroadcastsd 0x70(%rsp),%ymm0
	mov    %r13,%rax
	shl    $0x9,%rax
	lea    (%rax,%rax,2),%r10
	mov    %r10,%rdx
	or     $0x40,%rdx
	lea    (%r12,%rdx,1),%rsi
	add    %r15,%rdx
	lea    (%r12,%r10,1),%rdi
	add    %r15,%r10
	lea    0x5058(%rip),%r8        # 35110 <hotloop::kernels::avx2::words::mask(long, long)::kStep>
	jmp    300e9
	nopw   0x0(%rax,%rax,1)
300c0:
	add    $0x1,%r13
	add    $0x600,%rsi
	add    $0x600,%rdx
	add    $0x600,%rdi
	add    $0x600,%r10
	cmp    %r11,%r13
	je     3046b
300e9:
	cmp    %r9,%r13
	jge    30123
	movslq 0x10(%r14,%r13,4),%rcx
	test   %rcx,%rcx
	jle    30123
	lea    0x4(%r13),%rax
	shl    $0x6,%rax
	lea    (%rax,%rax,2),%rax
	lea    (%rcx,%rcx,2),%rcx
	add    %rax,%rcx
	nopl   0x0(%rax,%rax,1)
30110:
	prefetcht0 (%r15,%rax,8)
	prefetcht0 (%r12,%rax,8)
	add    $0x8,%rax
	cmp    %rcx,%rax
	jl     30110
30123:
	movslq (%r14,%r13,4),%rax
	lea    (%rax,%rax,2),%rax
	cmp    $0xc,%rax
	jge    30140
	xor    %ecx,%ecx
	jmp    30196
	cs nopw 0x0(%rax,%rax,1)
	nop
30140:
	xor    %ebx,%ebx
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax)
30150:
	vmovupd -0x40(%rdx,%rbx,8),%ymm1
	vfmadd213pd -0x40(%rsi,%rbx,8),%ymm0,%ymm1
	vmovupd %ymm1,-0x40(%rsi,%rbx,8)
	vmovupd -0x20(%rdx,%rbx,8),%ymm1
	vfmadd213pd -0x20(%rsi,%rbx,8),%ymm0,%ymm1
	vmovupd %ymm1,-0x20(%rsi,%rbx,8)
	vmovupd (%rdx,%rbx,8),%ymm1
	vfmadd213pd (%rsi,%rbx,8),%ymm0,%ymm1
	vmovupd %ymm1,(%rsi,%rbx,8)
	lea    0xc(%rbx),%rcx
	add    $0x18,%rbx
	cmp    %rax,%rbx
	mov    %rcx,%rbx
	jle    30150
30196:
	lea    0x4(%rcx),%rbx
	cmp    %rax,%rbx
	jg     301c1
	nop
301a0:
	vmovupd (%r10,%rcx,8),%ymm1
	vfmadd213pd (%rdi,%rcx,8),%ymm0,%ymm1
	vmovupd %ymm1,(%rdi,%rcx,8)
	lea    0x4(%rcx),%rbx
	add    $0x8,%rcx
	cmp    %rax,%rcx
	mov    %rbx,%rcx
	jle    301a0
301c1:
	mov    %rcx,%rbx
	sub    %rax,%rbx
	jge    300c0
	mov    %r13,%rax
	shl    $0x9,%rax
	lea    (%rax,%rax,2),%rax
	lea    (%r15,%rax,1),%r11
	add    %r12,%rax
	vmovupd (%rax,%rcx,8),%ymm1
	vmovups 0x20(%r8,%rbx,8),%ymm2
	vmaskmovps (%r11,%rcx,8),%ymm2,%ymm3
	mov    0x38(%rsp),%r11
	vfmadd213pd %ymm1,%ymm0,%ymm3
	vblendvps %ymm2,%ymm3,%ymm1,%ymm1
	vmovups %ymm1,(%rax,%rcx,8)
	jmp    300c0
3020b:
	lea    0x47(,%rcx,8),%r14
	and    $0xffffffffffffffc0,%r14
	cmp    $0x14001,%r14
	jge    3022a
	lea    0x80(%rsp),%rax
	jmp    3024c
3022a:
	vmovsd %xmm0,0x38(%rsp)
	mov    %r14,%rdi
	call   33cc0 <hotloop::kernels::acquire_workspace(long)>
	test   %rax,%rax
	je     302fc
	mov    0x18(%r12),%rcx
	vmovsd 0x38(%rsp),%xmm0
3024c:
	mov    %rax,0x68(%rsp)
	test   %rcx,%rcx
	jle    303c7
	mov    0x20(%r12),%rdx
	vdivsd (%rdx),%xmm0,%xmm0
	vmovsd %xmm0,(%rax)
	cmp    $0x1,%rcx
	je     303c7
	lea    -0x1(%rcx),%r8
	mov    $0x1,%esi
	cmp    $0x4,%r8
	jae    30308
30284:
	lea    0x1(%rsi),%rdi
	test   $0x1,%cl
	jne    302a0
	vmovsd 0x30(%rsp),%xmm0
	vdivsd (%rdx,%rsi,8),%xmm0,%xmm0
	vmovsd %xmm0,(%rax,%rsi,8)
	mov    %rdi,%rsi
302a0:
	cmp    %rdi,%rcx
	je     303c7
	nopl   0x0(%rax)
302b0:
	vmovsd 0x30(%rsp),%xmm0
	vdivsd (%rdx,%rsi,8),%xmm0,%xmm0
	vmovsd %xmm0,(%rax,%rsi,8)
	vmovsd 0x30(%rsp),%xmm0
	vdivsd 0x8(%rdx,%rsi,8),%xmm0,%xmm0
	vmovsd %xmm0,0x8(%rax,%rsi,8)
	add    $0x2,%rsi
	cmp    %rsi,%rcx
	jne    302b0
	jmp    303c7
302e0:
	lea    -0xe57(%rip),%rsi        # 2f490 <hotloop::kernels::run_on_team<hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>
	lea    0x80(%rsp),%rdx
	mov    %r14,%rdi
	call   325b0 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
	jmp    3046b
302fc:
	mov    $0xffffffffffffff9b,%rax
	jmp    3046d
30308:
	lea    0x8(%rax),%rdi
	lea    (%rax,%rcx,8),%r13
	lea    0x38(%rsp),%r9
	lea    0x8(%rdx),%r10
	lea    (%rdx,%rcx,8),%r11
	cmp    %r9,%rdi
	setb   %r15b
	lea    0x30(%rsp),%rbx
	cmp    %rbx,%r13
	seta   %bl
	cmp    %r11,%rdi
	setb   %r9b
	cmp    %r10,%r13
	seta   %dil
	test   %bl,%r15b
	jne    30284
	and    %dil,%r9b
	jne    30284
	mov    %r8,%rsi
	and    $0xfffffffffffffffc,%rsi
	lea    -0x4(%rsi),%rdi
	mov    %rdi,%r9
	shr    $0x2,%r9
	add    $0x1,%r9
	test   %rdi,%rdi
	je     303a2
	mov    %r9,%rbx
	and    $0xfffffffffffffffe,%rbx
	vbroadcastsd 0x30(%rsp),%ymm0
	mov    $0x1,%edi
	nopl   (%rax)
30380:
	vdivpd (%rdx,%rdi,8),%ymm0,%ymm1
	vmovupd %ymm1,(%rax,%rdi,8)
	vdivpd 0x20(%rdx,%rdi,8),%ymm0,%ymm1
	vmovupd %ymm1,0x20(%rax,%rdi,8)
	add    $0x8,%rdi
	add    $0xfffffffffffffffe,%rbx
	jne    30380
	jmp    303a7
303a2:
	mov    $0x1,%edi
303a7:
	test   $0x1,%r9b
	je     303be
	vbroadcastsd 0x30(%rsp),%ymm0
	vdivpd (%rdx,%rdi,8),%ymm0,%ymm0
	vmovupd %ymm0,(%rax,%rdi,8)
303be:
	cmp    %rsi,%r8
	jne    3049e
303c7:
	movabs $0x7ff8000000000000,%rdx
	mov    %rdx,(%rax,%rcx,8)
	mov    (%r12),%rax
	mov    %r12,0x50(%rsp)
	lea    0x68(%rsp),%rcx
	mov    %rcx,0x58(%rsp)
	mov    %rax,0x60(%rsp)
	cmp    $0x17f,%rax
	jg     3040b
	lea    0x50(%rsp),%rax
	mov    %rax,0x40(%rsp)
	lea    0x60(%rsp),%rax
	mov    %rax,0x48(%rsp)
	jmp    30449
3040b:
	movabs $0xaaaaaaaaaaaaaaab,%rcx
	mul    %rcx
	mov    %rdx,%rbx
	shr    $0x7,%rbx
	vzeroupper
	call   32540 <hotloop::kernels::available_threads()>
	lea    0x50(%rsp),%rcx
	mov    %rcx,0x40(%rsp)
	lea    0x60(%rsp),%rcx
	mov    %rcx,0x48(%rsp)
	cmp    %rax,%rbx
	jl     3047f
	mov    %rax,%rbx
	cmp    $0x1,%rax
	jne    3047f
30449:
	lea    0x40(%rsp),%rdi
	mov    $0x1,%edx
	xor    %esi,%esi
	vzeroupper
	call   2f6f0 <hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1}::operator()(long, long) const>
	cmp    $0x14001,%r14
	jl     3046b
30466:
	call   33f10 <hotloop::kernels::return_workspace()>
3046b:
	xor    %eax,%eax
3046d:
	lea    -0x28(%rbp),%rsp
	pop    %rbx
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	pop    %rbp
	vzeroupper
	ret
3047f:
	lea    -0x9d6(%rip),%rsi        # 2fab0 <hotloop::kernels::run_on_team<hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>
	lea    0x40(%rsp),%rdx
	mov    %rbx,%rdi
	call   325b0 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
	cmp    $0x14001,%r14
	jge    30466
	jmp    3046b
3049e:
	or     $0x1,%rsi
	jmp    30284
	nopw   0x0(%rax,%rax,1)

0000000000030930 <long hotloop::kernels::advance_position_packed<hotloop::kernels::Avx2, double>(long, double, double, double const*, double*)>:
	push   %r15
	push   %r14
	push   %r13
	push   %r12
	push   %rbx
	sub    $0x70,%rsp
	mov    %rdx,%r13
	mov    %rsi,%r14
	vmovsd %xmm0,0x20(%rsp)
	vmovsd %xmm1,0x18(%rsp)
	mov    %rsi,0x10(%rsp)
	mov    %rdx,0x8(%rsp)
	movq   $0x0,0x60(%rsp)
	lea    (%rdi,%rdi,2),%r12
	mov    %r12,0x68(%rsp)
	shl    $0x3,%rdi
	lea    (%rdi,%rdi,2),%r15
	cmp    $0x3ffff,%r15
	jg     309b0
	lea    0x60(%rsp),%rax
	mov    %rax,0x28(%rsp)
	lea    0x18(%rsp),%rax
	mov    %rax,0x30(%rsp)
	lea    0x20(%rsp),%rax
	mov    %rax,0x38(%rsp)
	lea    0x10(%rsp),%rax
	mov    %rax,0x40(%rsp)
	lea    0x8(%rsp),%rax
	mov    %rax,0x48(%rsp)
	jmp    30a11
309b0:
	shr    $0x11,%r15
	vmovsd %xmm1,0x58(%rsp)
	vmovsd %xmm0,0x50(%rsp)
	call   32540 <hotloop::kernels::available_threads()>
	vmovsd 0x50(%rsp),%xmm0
	vmovsd 0x58(%rsp),%xmm1
	lea    0x60(%rsp),%rcx
	mov    %rcx,0x28(%rsp)
	lea    0x18(%rsp),%rcx
	mov    %rcx,0x30(%rsp)
	lea    0x20(%rsp),%rcx
	mov    %rcx,0x38(%rsp)
	lea    0x10(%rsp),%rcx
	mov    %rcx,0x40(%rsp)
	lea    0x8(%rsp),%rcx
	mov    %rcx,0x48(%rsp)
	cmp    %rax,%r15
	jl     30a24
	mov    %rax,%r15
	cmp    $0x1,%rax
	jne    30a24
30a11:
	vdivsd %xmm0,%xmm1,%xmm0
	vbroadcastsd %xmm0,%ymm0
	cmp    $0x10,%r12
	jge    30a3d
	xor    %eax,%eax
	jmp    30aa3
30a24:
	lea    0x175(%rip),%rsi        # 30ba0 <hotloop::kernels::run_on_team<hotloop::kernels::advance_position_packed<hotloop::kernels::Avx2, double>(long, double, double, double const*, double*)::{lambda(long, long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Avx2, double>(long, double, double, double const*, double*)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>
	lea    0x28(%rsp),%rdx
	mov    %r15,%rdi
	call   325b0 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
	jmp    30b8a
30a3d:
	xor    %ecx,%ecx
	nop
30a40:
	vmovupd (%r14,%rcx,8),%ymm1
	vfmadd213pd 0x0(%r13,%rcx,8),%ymm0,%ymm1
	vmovupd %ymm1,0x0(%r13,%rcx,8)
	vmovupd 0x20(%r14,%rcx,8),%ymm1
	vfmadd213pd 0x20(%r13,%rcx,8),%ymm0,%ymm1
	vmovupd %ymm1,0x20(%r13,%rcx,8)
	vmovupd 0x40(%r14,%rcx,8),%ymm1
	vfmadd213pd 0x40(%r13,%rcx,8),%ymm0,%ymm1
	vmovupd %ymm1,0x40(%r13,%rcx,8)
	vmovupd 0x60(%r14,%rcx,8),%ymm1
	vfmadd213pd 0x60(%r13,%rcx,8),%ymm0,%ymm1
	vmovupd %ymm1,0x60(%r13,%rcx,8)
	lea    0x10(%rcx),%rax
	add    $0x20,%rcx
	cmp    %r12,%rcx
	mov    %rax,%rcx
	jle    30a40
30aa3:
	cmp    %r12,%rax
	jge    30b8a
	lea    0x0(,%rax,8),%rcx
	add    %r13,%rcx
	lea    (%r14,%rax,8),%r9
	mov    %r12,%rsi
	sub    %rax,%rsi
	lea    0x4648(%rip),%r8        # 35110 <hotloop::kernels::avx2::words::mask(long, long)::kStep>
	jmp    30aee
	nopw   0x0(%rax,%rax,1)
30ad0:
	vmovupd %xmm1,0x10(%rcx)
30ad5:
	add    $0x4,%rax
	add    $0x20,%rcx
	add    $0x20,%r9
	add    $0xfffffffffffffffc,%rsi
	cmp    %r12,%rax
	jge    30b8a
30aee:
	cmp    $0x4,%rsi
	mov    $0x4,%ebx
	cmovl  %rsi,%rbx
	lea    0x0(,%rbx,8),%rdi
	mov    %r8,%rdx
	sub    %rdi,%rdx
	vmovups 0x20(%rdx),%ymm1
	vmaskmovps (%r9),%ymm1,%ymm2
	vmaskmovps (%rcx),%ymm1,%ymm1
	vfmadd231pd %ymm2,%ymm0,%ymm1
	lea    (%rbx,%rbx,1),%rdi
	cmp    $0x2,%rbx
	jl     30b60
	vmovupd %xmm1,(%rcx)
	vextractf128 $0x1,%ymm1,%xmm1
	add    $0xfffffffffffffffc,%rdi
	cmp    $0x4,%rdi
	je     30ad0
	lea    0x0(,%rax,8),%rbx
	add    %r13,%rbx
	add    $0x10,%rbx
	cmp    $0x2,%rdi
	jge    30b69
	jmp    30b77
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax)
30b60:
	mov    %rcx,%rbx
	cmp    $0x2,%rdi
	jl     30b77
30b69:
	vmovlpd %xmm1,(%rbx)
	vpermilpd $0x3,%xmm1,%xmm1
	add    $0x8,%rbx
30b77:
	test   $0x1,%dil
	je     30ad5
	vmovss %xmm1,(%rbx)
	jmp    30ad5
30b8a:
	xor    %eax,%eax
	add    $0x70,%rsp
	pop    %rbx
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	vzeroupper
	ret
	nopl   (%rax)

0000000000030ba0 <hotloop::kernels::run_on_team<hotloop::kernels::advance_position_packed<hotloop::kernels::Avx2, double>(long, double, double, double const*, double*)::{lambda(long, long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Avx2, double>(long, double, double, double const*, double*)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>:
	push   %r15
	push   %r14
	push   %rbx
	mov    (%rdi),%rax
	cmp    $0x1,%rdx
	jne    30bba
	mov    (%rax),%rcx
	mov    0x8(%rax),%rax
	jmp    30c4b
30bba:
	mov    %rdx,%r8
	mov    (%rax),%r11
	mov    0x8(%rax),%r10
	mov    %r11,%rax
	not    %rax
	lea    (%r10,%rax,1),%rcx
	add    $0x40,%rcx
	lea    (%r10,%rax,1),%r9
	add    $0x7f,%r9
	test   %rcx,%rcx
	cmovns %rcx,%r9
	sar    $0x6,%r9
	mov    %r9,%rax
	imul   %rsi,%rax
	mov    %rax,%rcx
	or     %rdx,%rcx
	shr    $0x20,%rcx
	je     30c02
	cqto
	idiv   %r8
	mov    %rax,%rcx
	jmp    30c09
30c02:
	xor    %edx,%edx
	div    %r8d
	mov    %eax,%ecx
30c09:
	shl    $0x6,%rcx
	add    %r11,%rcx
	cmp    %rcx,%r10
	cmovl  %r10,%rcx
	add    $0x1,%rsi
	imul   %rsi,%r9
	mov    %r9,%rax
	or     %r8,%rax
	shr    $0x20,%rax
	je     30c35
	mov    %r9,%rax
	cqto
	idiv   %r8
	jmp    30c3d
30c35:
	mov    %r9d,%eax
	xor    %edx,%edx
	div    %r8d
30c3d:
	shl    $0x6,%rax
	add    %r11,%rax
	cmp    %rax,%r10
	cmovl  %r10,%rax
30c4b:
	mov    0x8(%rdi),%rdx
	mov    0x10(%rdi),%rsi
	vmovsd (%rdx),%xmm0
	vdivsd (%rsi),%xmm0,%xmm0
	mov    0x18(%rdi),%rdx
	mov    (%rdx),%rdx
	mov    0x20(%rdi),%rsi
	mov    (%rsi),%r8
	vbroadcastsd %xmm0,%ymm0
	lea    0x10(%rcx),%rsi
	cmp    %rax,%rsi
	jle    30c80
	mov    %rcx,%rsi
	jmp    30cdd
	nopl   0x0(%rax)
30c80:
	vmovupd (%rdx,%rcx,8),%ymm1
	vfmadd213pd (%r8,%rcx,8),%ymm0,%ymm1
	vmovupd %ymm1,(%r8,%rcx,8)
	vmovupd 0x20(%rdx,%rcx,8),%ymm1
	vfmadd213pd 0x20(%r8,%rcx,8),%ymm0,%ymm1
	vmovupd %ymm1,0x20(%r8,%rcx,8)
	vmovupd 0x40(%rdx,%rcx,8),%ymm1
	vfmadd213pd 0x40(%r8,%rcx,8),%ymm0,%ymm1
	vmovupd %ymm1,0x40(%r8,%rcx,8)
	vmovupd 0x60(%rdx,%rcx,8),%ymm1
	vfmadd213pd 0x60(%r8,%rcx,8),%ymm0,%ymm1
	vmovupd %ymm1,0x60(%r8,%rcx,8)
	lea    0x10(%rcx),%rsi
	add    $0x20,%rcx
	cmp    %rax,%rcx
	mov    %rsi,%rcx
	jle    30c80
30cdd:
	cmp    %rax,%rsi
	jge    30dac
	lea    (%r8,%rsi,8),%rcx
	lea    (%rdx,%rsi,8),%r14
	mov    %rax,%r15
	sub    %rsi,%r15
	lea    0x4415(%rip),%r9        # 35110 <hotloop::kernels::avx2::words::mask(long, long)::kStep>
	jmp    30d1e
	nopl   (%rax)
30d00:
	vmovupd %xmm1,0x10(%rcx)
30d05:
	add    $0x4,%rsi
	add    $0x20,%rcx
	add    $0x20,%r14
	add    $0xfffffffffffffffc,%r15
	cmp    %rax,%rsi
	jge    30dac
30d1e:
	cmp    $0x4,%r15
	mov    $0x4,%edi
	cmovl  %r15,%rdi
	lea    0x0(,%rdi,8),%rbx
	mov    %r9,%rdx
	sub    %rbx,%rdx
	vmovups 0x20(%rdx),%ymm1
	vmaskmovps (%r14),%ymm1,%ymm2
	vmaskmovps (%rcx),%ymm1,%ymm1
	vfmadd231pd %ymm2,%ymm0,%ymm1
	lea    (%rdi,%rdi,1),%r10
	cmp    $0x2,%rdi
	jl     30d80
	vmovupd %xmm1,(%rcx)
	vextractf128 $0x1,%ymm1,%xmm1
	add    $0xfffffffffffffffc,%r10
	cmp    $0x4,%r10
	je     30d00
	lea    (%r8,%rsi,8),%r11
	add    $0x10,%r11
	cmp    $0x2,%r10
	jge    30d89
	jmp    30d98
	nopl   0x0(%rax,%rax,1)
30d80:
	mov    %rcx,%r11
	cmp    $0x2,%r10
	jl     30d98
30d89:
	vmovlpd %xmm1,(%r11)
	vpermilpd $0x3,%xmm1,%xmm1
	add    $0x8,%r11
30d98:
	test   $0x1,%r10b
	je     30d05
	vmovss %xmm1,(%r11)
	jmp    30d05
30dac:
	pop    %rbx
	pop    %r14
	pop    %r15
	vzeroupper
	ret
	nopl   (%rax)
	nopl   0x0(%rax,%rax,1)
