000000000002e500 <hotloop::kernels::run_on_team<hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>:
	mov    %rdx,%rcx
	mov    (%rdi),%r8
	mov    0x8(%rdi),%rax
	mov    (%rax),%rdi
	mov    %rdi,%rax
	imul   %rsi,%rax
	mov    %rax,%rdx
	or     %rcx,%rdx
	shr    $0x20,%rdx
	je     2e527
	cqto
	idiv   %rcx
	jmp    2e52b
2e527:
	xor    %edx,%edx
	div    %ecx
2e52b:
	push   %rbp
	push   %r15
	push   %r14
	push   %r13
	push   %r12
	push   %rbx
	sub    $0x28,%rsp
	cmp    %rax,%rdi
	mov    %rax,0x8(%rsp)
	mov    %rax,%r15
	cmovl  %rdi,%r15
	inc    %rsi
	imul   %rdi,%rsi
	mov    %rsi,%rax
	or     %rcx,%rax
	shr    $0x20,%rax
	je     2e568
	mov    %rsi,%rax
	cqto
	idiv   %rcx
	mov    %rax,%rbx
	jmp    2e570
2e568:
	mov    %esi,%eax
	xor    %edx,%edx
	div    %ecx
	mov    %eax,%ebx
2e570:
	cmp    %rbx,%rdi
	cmovl  %rdi,%rbx
	mov    (%r8),%rax
	mov    0x8(%r8),%rcx
	mov    0x8(%rax),%r12
	mov    0x20(%rax),%rdx
	mov    0x28(%rax),%r13
	mov    0x30(%rax),%rbp
	vmovsd (%rcx),%xmm0
	vdivsd (%rdx),%xmm0,%xmm0
	vmovapd %xmm0,0x10(%rsp)
	mov    %rbx,%rax
	sub    %r15,%rax
	shl    $0xa,%rax
	lea    (%rax,%rax,2),%r14
	call   326f0 <hotloop::kernels::caches()>
	cmp    0x8(%rax),%r14
	lea    -0x4(%rbx),%rax
	cmovle %r15,%rax
	cmp    %rbx,0x8(%rsp)
	jge    2e759
	vbroadcastsd 0x10(%rsp),%ymm0
	mov    %r15,%rcx
	shl    $0x9,%rcx
	lea    (%rcx,%rcx,2),%rcx
	lea    (%rcx,%rbp,1),%rdx
	add    $0x40,%rdx
	lea    (%rcx,%r13,1),%rsi
	add    $0x40,%rsi
	lea    (%rcx,%rbp,1),%rdi
	add    %r13,%rcx
	lea    0x5a6a(%rip),%r8        # 34060 <hotloop::kernels::avx2::words::mask(long, long)::kStep>
	jmp    2e628
	nopl   0x0(%rax,%rax,1)
2e600:
	inc    %r15
	add    $0x600,%rdx
	add    $0x600,%rsi
	add    $0x600,%rdi
	add    $0x600,%rcx
	cmp    %rbx,%r15
	je     2e759
2e628:
	cmp    %rax,%r15
	jge    2e665
	movslq 0x10(%r12,%r15,4),%r10
	test   %r10,%r10
	jle    2e665
	lea    0x4(%r15),%r9
	shl    $0x6,%r9
	lea    (%r9,%r9,2),%r9
	lea    (%r10,%r10,2),%r10
	add    %r9,%r10
	nopw   0x0(%rax,%rax,1)
2e650:
	prefetcht0 0x0(%r13,%r9,8)
	prefetcht0 0x0(%rbp,%r9,8)
	add    $0x8,%r9
	cmp    %r10,%r9
	jl     2e650
2e665:
	movslq (%r12,%r15,4),%r10
	lea    (%r10,%r10,2),%r9
	cmp    $0x4,%r10
	jge    2e680
	xor    %r10d,%r10d
	jmp    2e6dc
	nopl   0x0(%rax,%rax,1)
2e680:
	xor    %r11d,%r11d
	data16 data16 data16 cs nopw 0x0(%rax,%rax,1)
2e690:
	vmovupd -0x40(%rsi,%r11,8),%ymm1
	vfmadd213pd -0x40(%rdx,%r11,8),%ymm0,%ymm1
	vmovupd %ymm1,-0x40(%rdx,%r11,8)
	vmovupd -0x20(%rsi,%r11,8),%ymm1
	vfmadd213pd -0x20(%rdx,%r11,8),%ymm0,%ymm1
	vmovupd %ymm1,-0x20(%rdx,%r11,8)
	vmovupd (%rsi,%r11,8),%ymm1
	vfmadd213pd (%rdx,%r11,8),%ymm0,%ymm1
	vmovupd %ymm1,(%rdx,%r11,8)
	lea    0xc(%r11),%r10
	add    $0x18,%r11
	cmp    %r9,%r11
	mov    %r10,%r11
	jle    2e690
2e6dc:
	lea    0x4(%r10),%r11
	cmp    %r9,%r11
	jg     2e712
	data16 cs nopw 0x0(%rax,%rax,1)
2e6f0:
	vmovupd (%rcx,%r10,8),%ymm1
	vfmadd213pd (%rdi,%r10,8),%ymm0,%ymm1
	vmovupd %ymm1,(%rdi,%r10,8)
	lea    0x4(%r10),%r11
	add    $0x8,%r10
	cmp    %r9,%r10
	mov    %r11,%r10
	jle    2e6f0
2e712:
	mov    %r10,%r11
	sub    %r9,%r11
	jge    2e600
	mov    %r15,%r9
	shl    $0x9,%r9
	lea    (%r9,%r9,2),%r9
	lea    (%r9,%r13,1),%r14
	add    %rbp,%r9
	vmovupd (%r9,%r10,8),%ymm1
	vmovups 0x20(%r8,%r11,8),%ymm2
	vmaskmovps (%r14,%r10,8),%ymm2,%ymm3
	vfmadd213pd %ymm1,%ymm0,%ymm3
	vblendvps %ymm2,%ymm3,%ymm1,%ymm1
	vmovups %ymm1,(%r9,%r10,8)
	jmp    2e600
2e759:
	add    $0x28,%rsp
	pop    %rbx
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	pop    %rbp
	vzeroupper
	ret
	nopl   0x0(%rax,%rax,1)

000000000002e770 <hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1}::operator()(long, long) const>:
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
	je     2e7a8
	cqto
	idiv   %rcx
	mov    %rax,%r15
	jmp    2e7af
2e7a8:
	xor    %edx,%edx
	div    %ecx
	mov    %eax,%r15d
2e7af:
	cmp    %r15,%rdi
	mov    %r15,%r9
	cmovl  %rdi,%r9
	inc    %rsi
	imul   %rdi,%rsi
	mov    %rsi,%rax
	or     %rcx,%rax
	shr    $0x20,%rax
	je     2e7d6
	mov    %rsi,%rax
	cqto
	idiv   %rcx
	jmp    2e7dc
2e7d6:
	mov    %esi,%eax
	xor    %edx,%edx
	div    %ecx
2e7dc:
	cmp    %rax,%rdi
	cmovl  %rdi,%rax
	mov    %rax,0x20(%rsp)
	mov    (%r8),%rdx
	mov    0x8(%r8),%rcx
	mov    0x8(%rdx),%rsi
	mov    %rsi,0x28(%rsp)
	mov    0x10(%rdx),%r13
	mov    0x18(%rdx),%ebp
	mov    0x28(%rdx),%rsi
	mov    %rsi,0x18(%rsp)
	mov    0x30(%rdx),%rdx
	mov    %rdx,0x10(%rsp)
	mov    (%rcx),%r12
	sub    %r9,%rax
	shl    $0xa,%rax
	lea    (%rax,%rax,2),%r14
	mov    %r9,%rbx
	call   326f0 <hotloop::kernels::caches()>
	mov    0x20(%rsp),%rcx
	cmp    0x8(%rax),%r14
	lea    -0x4(%rcx),%rax
	cmovle %rbx,%rax
	mov    %rax,0x50(%rsp)
	cmp    %rcx,%r15
	jge    2eb1f
	mov    %rbx,%r9
	mov    %rbx,%rax
	shl    $0x9,%rax
	lea    (%rax,%rax,2),%rcx
	mov    0x10(%rsp),%rax
	lea    (%rax,%rcx,1),%rdx
	add    $0x40,%rdx
	add    0x18(%rsp),%rcx
	mov    %rbx,%rax
	shl    $0x6,%rax
	lea    (%rax,%rax,2),%rsi
	lea    0x5828(%rip),%rax        # 340a0
	mov    %rax,0x40(%rsp)
	movq   $0x0,0x38(%rsp)
	movq   $0x0,0x30(%rsp)
	jmp    2e8ce
	data16 data16 data16 data16 data16 cs nopw 0x0(%rax,%rax,1)
2e8a0:
	mov    0x48(%rsp),%r9
	inc    %r9
	addq   $0xc0,0x30(%rsp)
	addq   $0x600,0x38(%rsp)
	addq   $0xfffffffffffffa00,0x40(%rsp)
	cmp    0x20(%rsp),%r9
	je     2eb1f
2e8ce:
	cmp    0x50(%rsp),%r9
	jge    2e933
	lea    0x4(%r9),%rax
	mov    0x28(%rsp),%rdi
	movslq 0x10(%rdi,%r9,4),%r8
	test   %r8,%r8
	mov    0x18(%rsp),%r10
	mov    0x10(%rsp),%r11
	jle    2e923
	mov    %rax,%rdi
	shl    $0x6,%rdi
	lea    (%rdi,%rdi,2),%rdi
	lea    (%r8,%r8,2),%r8
	add    %rdi,%r8
	data16 data16 cs nopw 0x0(%rax,%rax,1)
2e910:
	prefetcht0 (%r10,%rdi,8)
	prefetcht0 (%r11,%rdi,8)
	add    $0x8,%rdi
	cmp    %r8,%rdi
	jl     2e910
2e923:
	shl    $0x8,%rax
	prefetcht0 0x0(%r13,%rax,1)
	prefetcht0 0x40(%r13,%rax,1)
2e933:
	mov    %r9,0x48(%rsp)
	mov    0x28(%rsp),%rax
	movslq (%rax,%r9,4),%rdi
	test   %rdi,%rdi
	jle    2e8a0
	mov    0x48(%rsp),%r10
	shl    $0x6,%r10
	lea    (%r10,%rdi,1),%r11
	lea    (%r11,%r11,2),%rax
	shl    $0x3,%rdi
	lea    (%rdi,%rdi,2),%r8
	mov    0x40(%rsp),%rdi
	sub    %r8,%rdi
	mov    %rdi,0x8(%rsp)
	mov    0x38(%rsp),%r8
	mov    0x30(%rsp),%r9
	jmp    2e9ae
	nopl   0x0(%rax)
2e980:
	vpermpd $0xfe,%ymm0,%ymm0
	vmovupd 0x40(%rcx,%r9,8),%ymm1
	vfmadd213pd (%rdx,%r9,8),%ymm0,%ymm1
	vmovupd %ymm1,(%rdx,%r9,8)
2e999:
	add    $0x4,%r10
	add    $0xc,%r9
	add    $0x60,%r8
	cmp    %r11,%r10
	jge    2e8a0
2e9ae:
	mov    0x0(%r13,%r10,4),%r14d
	mov    0x4(%r13,%r10,4),%r15d
	cmp    %ebp,%r14d
	cmovae %ebp,%r14d
	cmp    %ebp,%r15d
	cmovae %ebp,%r15d
	mov    0x8(%r13,%r10,4),%ebx
	cmp    %ebp,%ebx
	cmovae %ebp,%ebx
	mov    0xc(%r13,%r10,4),%edi
	cmp    %ebp,%edi
	cmovae %ebp,%edi
	vmovsd (%r12,%r14,8),%xmm0
	vmovhpd (%r12,%r15,8),%xmm0,%xmm1
	vbroadcastsd (%r12,%rbx,8),%ymm2
	vbroadcastsd (%r12,%rdi,8),%ymm0
	lea    (%rsi,%r9,1),%r15
	add    $0x4,%r15
	cmp    %rax,%r15
	jle    2ea40
	lea    (%rsi,%r9,1),%rdi
	cmp    %rax,%rdi
	jge    2ea5a
	vpermpd $0x40,%ymm1,%ymm3
	vmovupd -0x40(%rdx,%r9,8),%ymm4
	mov    0x8(%rsp),%rdi
	vmovups -0x20(%rdi,%r9,8),%ymm5
	vmaskmovps (%rcx,%r8,1),%ymm5,%ymm6
	vfmadd213pd %ymm4,%ymm3,%ymm6
	vblendvps %ymm5,%ymm6,%ymm4,%ymm3
	vmovups %ymm3,-0x40(%rdx,%r9,8)
	jmp    2ea5a
	nopl   0x0(%rax,%rax,1)
2ea40:
	vpermpd $0x40,%ymm1,%ymm3
	vmovupd (%rcx,%r9,8),%ymm4
	vfmadd213pd -0x40(%rdx,%r9,8),%ymm3,%ymm4
	vmovupd %ymm4,-0x40(%rdx,%r9,8)
2ea5a:
	vblendpd $0x4,%ymm2,%ymm1,%ymm1
	lea    (%rsi,%r9,1),%r14
	add    $0x8,%r14
	cmp    %rax,%r14
	jle    2eab0
	cmp    %rax,%r15
	jge    2eaca
	vshufpd $0x3,%ymm1,%ymm1,%ymm2
	vmovupd -0x20(%rdx,%r9,8),%ymm3
	mov    0x8(%rsp),%rdi
	vmovups (%rdi,%r9,8),%ymm4
	vmaskmovps 0x20(%rcx,%r8,1),%ymm4,%ymm5
	vfmadd213pd %ymm3,%ymm2,%ymm5
	vblendvps %ymm4,%ymm5,%ymm3,%ymm2
	vmovups %ymm2,-0x20(%rdx,%r9,8)
	jmp    2eaca
	data16 data16 cs nopw 0x0(%rax,%rax,1)
2eab0:
	vshufpd $0x3,%ymm1,%ymm1,%ymm2
	vmovupd 0x20(%rcx,%r9,8),%ymm3
	vfmadd213pd -0x20(%rdx,%r9,8),%ymm2,%ymm3
	vmovupd %ymm3,-0x20(%rdx,%r9,8)
2eaca:
	vblendpd $0x8,%ymm0,%ymm1,%ymm0
	lea    (%rsi,%r9,1),%rdi
	add    $0xc,%rdi
	cmp    %rax,%rdi
	jle    2e980
	cmp    %rax,%r14
	jge    2e999
	vpermpd $0xfe,%ymm0,%ymm0
	vmovupd (%rdx,%r9,8),%ymm1
	mov    0x8(%rsp),%rdi
	vmovups 0x20(%rdi,%r9,8),%ymm2
	vmaskmovps 0x40(%rcx,%r8,1),%ymm2,%ymm3
	vfmadd213pd %ymm1,%ymm0,%ymm3
	vblendvps %ymm2,%ymm3,%ymm1,%ymm0
	vmovups %ymm0,(%rdx,%r9,8)
	jmp    2e999
2eb1f:
	add    $0x58,%rsp
	pop    %rbx
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	pop    %rbp
	vzeroupper
	ret
	data16 data16 data16 data16 data16 cs nopw 0x0(%rax,%rax,1)

000000000002eb40 <hotloop::kernels::run_on_team<hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>:
	jmp    2e770 <hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1}::operator()(long, long) const>
	cs nopw 0x0(%rax,%rax,1)
	nop

000000000002f030 <long hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)>:
	push   %rbp
	mov    %rsp,%rbp
	push   %r15
	push   %r14
	push   %r13
	push   %r12
	push   %rbx
	and    $0xffffffffffffffc0,%rsp
	sub    $0x140c0,%rsp
	vmovsd %xmm0,0x60(%rsp)
	mov    0x18(%rdi),%rcx
	cmp    $0x1,%rcx
	jne    2f2dc
	mov    (%rdi),%rbx
	mov    %rdi,0x20(%rsp)
	lea    0x60(%rsp),%rax
	mov    %rax,0x28(%rsp)
	mov    %rbx,0x30(%rsp)
	cmp    $0x17f,%rbx
	jle    2f0d6
	movabs $0xaaaaaaaaaaaaaaab,%rcx
	mov    %rbx,%rax
	mul    %rcx
	mov    %rdx,%rbx
	shr    $0x7,%rbx
	call   31360 <hotloop::kernels::available_threads()>
	cmp    %rax,%rbx
	cmovge %rax,%rbx
	lea    0x20(%rsp),%rax
	mov    %rax,0x80(%rsp)
	lea    0x30(%rsp),%rax
	mov    %rax,0x88(%rsp)
	cmp    $0x1,%rbx
	jne    2f48e
	mov    0x30(%rsp),%rbx
	mov    0x20(%rsp),%rdi
	mov    0x28(%rsp),%rax
	vmovsd (%rax),%xmm0
2f0d6:
	xor    %r14d,%r14d
	test   %rbx,%rbx
	cmovs  %rbx,%r14
	mov    0x8(%rdi),%r15
	mov    0x20(%rdi),%rax
	mov    0x28(%rdi),%r12
	mov    0x30(%rdi),%r13
	vdivsd (%rax),%xmm0,%xmm0
	vmovapd %xmm0,0x70(%rsp)
	mov    %rbx,%rax
	sub    %r14,%rax
	shl    $0xa,%rax
	lea    (%rax,%rax,2),%rax
	mov    %rax,0x40(%rsp)
	call   326f0 <hotloop::kernels::caches()>
	mov    0x40(%rsp),%rcx
	cmp    0x8(%rax),%rcx
	lea    -0x4(%rbx),%rax
	cmovle %r14,%rax
	test   %rbx,%rbx
	jle    2f4c9
	vbroadcastsd 0x70(%rsp),%ymm0
	mov    %r14,%rcx
	shl    $0x9,%rcx
	lea    (%rcx,%rcx,2),%rcx
	lea    (%rcx,%r13,1),%rdx
	add    $0x40,%rdx
	lea    (%r12,%rcx,1),%rsi
	add    $0x40,%rsi
	lea    (%rcx,%r13,1),%rdi
	add    %r12,%rcx
	jmp    2f188
	nopw   0x0(%rax,%rax,1)
2f160:
	inc    %r14
	add    $0x600,%rdx
	add    $0x600,%rsi
	add    $0x600,%rdi
	add    $0x600,%rcx
	cmp    %rbx,%r14
	je     2f4c9
2f188:
	cmp    %rax,%r14
	jge    2f1c4
	movslq 0x10(%r15,%r14,4),%r10
	test   %r10,%r10
	jle    2f1c4
	lea    0x4(%r14),%r9
	shl    $0x6,%r9
	lea    (%r9,%r9,2),%r9
	lea    (%r10,%r10,2),%r10
	add    %r9,%r10
	nopw   0x0(%rax,%rax,1)
2f1b0:
	prefetcht0 (%r12,%r9,8)
	prefetcht0 0x0(%r13,%r9,8)
	add    $0x8,%r9
	cmp    %r10,%r9
	jl     2f1b0
2f1c4:
	movslq (%r15,%r14,4),%r10
	lea    (%r10,%r10,2),%r9
	cmp    $0x4,%r10
	jge    2f1e0
	xor    %r10d,%r10d
	jmp    2f23c
	nopw   0x0(%rax,%rax,1)
2f1e0:
	xor    %r11d,%r11d
	data16 data16 data16 cs nopw 0x0(%rax,%rax,1)
2f1f0:
	vmovupd -0x40(%rsi,%r11,8),%ymm1
	vfmadd213pd -0x40(%rdx,%r11,8),%ymm0,%ymm1
	vmovupd %ymm1,-0x40(%rdx,%r11,8)
	vmovupd -0x20(%rsi,%r11,8),%ymm1
	vfmadd213pd -0x20(%rdx,%r11,8),%ymm0,%ymm1
	vmovupd %ymm1,-0x20(%rdx,%r11,8)
	vmovupd (%rsi,%r11,8),%ymm1
	vfmadd213pd (%rdx,%r11,8),%ymm0,%ymm1
	vmovupd %ymm1,(%rdx,%r11,8)
	lea    0xc(%r11),%r10
	add    $0x18,%r11
	cmp    %r9,%r11
	mov    %r10,%r11
	jle    2f1f0
2f23c:
	lea    0x4(%r10),%r11
	cmp    %r9,%r11
	jg     2f272
	data16 cs nopw 0x0(%rax,%rax,1)
2f250:
	vmovupd (%rcx,%r10,8),%ymm1
	vfmadd213pd (%rdi,%r10,8),%ymm0,%ymm1
	vmovupd %ymm1,(%rdi,%r10,8)
	lea    0x4(%r10),%r11
	add    $0x8,%r10
	cmp    %r9,%r10
	mov    %r11,%r10
	jle    2f250
2f272:
	mov    %r10,%r11
	sub    %r9,%r11
	jge    2f160
	mov    %r14,%r9
	shl    $0x9,%r9
	lea    (%r9,%r9,2),%r9
	lea    (%r12,%r9,1),%r8
	mov    %r8,0x40(%rsp)
	add    %r13,%r9
	vmovupd (%r9,%r10,8),%ymm1
	mov    %r15,%r8
	mov    %rbx,%r15
	mov    %rax,%rbx
	lea    0x4db5(%rip),%rax        # 34060 <hotloop::kernels::avx2::words::mask(long, long)::kStep>
	vmovups 0x20(%rax,%r11,8),%ymm2
	mov    %rbx,%rax
	mov    %r15,%rbx
	mov    %r8,%r15
	mov    0x40(%rsp),%r8
	vmaskmovps (%r8,%r10,8),%ymm2,%ymm3
	vfmadd213pd %ymm1,%ymm0,%ymm3
	vblendvps %ymm2,%ymm3,%ymm1,%ymm1
	vmovups %ymm1,(%r9,%r10,8)
	jmp    2f160
2f2dc:
	lea    0x47(,%rcx,8),%rbx
	and    $0xffffffffffffffc0,%rbx
	cmp    $0x14001,%rbx
	jge    2f2fb
	lea    0x80(%rsp),%rax
	jmp    2f322
2f2fb:
	vmovapd %xmm0,0x40(%rsp)
	mov    %rdi,%r14
	mov    %rbx,%rdi
	call   32990 <hotloop::kernels::acquire_workspace(long)>
	test   %rax,%rax
	je     2f4dd
	mov    %r14,%rdi
	mov    0x18(%r14),%rcx
	vmovapd 0x40(%rsp),%xmm0
2f322:
	mov    %rax,0x68(%rsp)
	test   %rcx,%rcx
	jle    2f3ef
	mov    0x20(%rdi),%rdx
	xor    %esi,%esi
	cmp    $0x4,%rcx
	jb     2f37a
	mov    %rax,%r8
	sub    %rdx,%r8
	cmp    $0x1f,%r8
	jbe    2f37a
	movabs $0x7ffffffffffffffc,%rsi
	and    %rcx,%rsi
	vbroadcastsd %xmm0,%ymm2
	xor    %r8d,%r8d
	nopl   (%rax)
2f360:
	vdivpd (%rdx,%r8,8),%ymm2,%ymm1
	vmovupd %ymm1,(%rax,%r8,8)
	add    $0x4,%r8
	cmp    %r8,%rsi
	jne    2f360
	cmp    %rsi,%rcx
	je     2f3ef
2f37a:
	mov    %rcx,%r9
	mov    %rsi,%r8
	and    $0x3,%r9
	je     2f3a4
	mov    %rsi,%r8
	nopl   0x0(%rax)
2f390:
	vdivsd (%rdx,%r8,8),%xmm0,%xmm1
	vmovsd %xmm1,(%rax,%r8,8)
	inc    %r8
	dec    %r9
	jne    2f390
2f3a4:
	sub    %rcx,%rsi
	cmp    $0xfffffffffffffffc,%rsi
	ja     2f3ef
	nopl   (%rax)
2f3b0:
	vdivsd (%rdx,%r8,8),%xmm0,%xmm1
	vmovsd %xmm1,(%rax,%r8,8)
	vdivsd 0x8(%rdx,%r8,8),%xmm0,%xmm1
	vmovsd %xmm1,0x8(%rax,%r8,8)
	vdivsd 0x10(%rdx,%r8,8),%xmm0,%xmm1
	vmovsd %xmm1,0x10(%rax,%r8,8)
	vdivsd 0x18(%rdx,%r8,8),%xmm0,%xmm1
	vmovsd %xmm1,0x18(%rax,%r8,8)
	add    $0x4,%r8
	cmp    %r8,%rcx
	jne    2f3b0
2f3ef:
	movabs $0x7ff8000000000000,%rdx
	mov    %rdx,(%rax,%rcx,8)
	mov    (%rdi),%rax
	mov    %rdi,0x30(%rsp)
	lea    0x68(%rsp),%rcx
	mov    %rcx,0x38(%rsp)
	mov    %rax,0x58(%rsp)
	cmp    $0x17f,%rax
	jg     2f432
	lea    0x30(%rsp),%rax
	mov    %rax,0x20(%rsp)
	lea    0x58(%rsp),%rax
	mov    %rax,0x28(%rsp)
	jmp    2f46f
2f432:
	movabs $0xaaaaaaaaaaaaaaab,%rcx
	mul    %rcx
	mov    %rdx,%r14
	shr    $0x7,%r14
	vzeroupper
	call   31360 <hotloop::kernels::available_threads()>
	cmp    %rax,%r14
	cmovge %rax,%r14
	lea    0x30(%rsp),%rax
	mov    %rax,0x20(%rsp)
	lea    0x58(%rsp),%rax
	mov    %rax,0x28(%rsp)
	cmp    $0x1,%r14
	jne    2f4a7
2f46f:
	lea    0x20(%rsp),%rdi
	mov    $0x1,%edx
	xor    %esi,%esi
	vzeroupper
	call   2e770 <hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1}::operator()(long, long) const>
	cmp    $0x14001,%rbx
	jge    2f4c4
	jmp    2f4c9
2f48e:
	lea    -0xf95(%rip),%rsi        # 2e500 <hotloop::kernels::run_on_team<hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>
	lea    0x80(%rsp),%rdx
	mov    %rbx,%rdi
	call   313d0 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
	jmp    2f4c9
2f4a7:
	lea    -0x96e(%rip),%rsi        # 2eb40 <hotloop::kernels::run_on_team<hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1}>(long, hotloop::kernels::avx2::(anonymous namespace)::share_boxes<hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1}>(long, hotloop::kernels::advance_position<hotloop::kernels::Avx2, double>(hotloop::kernels::Boxes<double> const&, double)::{lambda(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>)#1}::operator()(hotloop::kernels::avx2::(anonymous namespace)::ScaleTable<double>) const::{lambda(hotloop::kernels::Range)#1} const&)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>
	lea    0x20(%rsp),%rdx
	mov    %r14,%rdi
	call   313d0 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
	cmp    $0x14001,%rbx
	jl     2f4c9
2f4c4:
	call   32bc0 <hotloop::kernels::return_workspace()>
2f4c9:
	xor    %eax,%eax
2f4cb:
	lea    -0x28(%rbp),%rsp
	pop    %rbx
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	pop    %rbp
	vzeroupper
	ret
2f4dd:
	mov    $0xffffffffffffff9b,%rax
	jmp    2f4cb
	cs nopw 0x0(%rax,%rax,1)

000000000002f920 <long hotloop::kernels::advance_position_packed<hotloop::kernels::Avx2, double>(long, double, double, double const*, double*)>:
	push   %r15
	push   %r14
	push   %r13
	push   %r12
	push   %rbx
	sub    $0x70,%rsp
	mov    %rdx,%rbx
	mov    %rsi,%r14
	mov    %rdi,%r15
	vmovsd %xmm0,0x30(%rsp)
	vmovsd %xmm1,0x28(%rsp)
	mov    %rsi,0x20(%rsp)
	mov    %rdx,0x18(%rsp)
	movq   $0x0,0x38(%rsp)
	lea    (%rdi,%rdi,2),%r13
	mov    %r13,0x40(%rsp)
	lea    0x0(,%rdi,8),%rax
	lea    (%rax,%rax,2),%r12
	cmp    $0x3ffff,%r12
	jle    2f9d7
	shr    $0x11,%r12
	vmovsd %xmm1,0x10(%rsp)
	vmovsd %xmm0,0x8(%rsp)
	call   31360 <hotloop::kernels::available_threads()>
	vmovsd 0x8(%rsp),%xmm0
	vmovsd 0x10(%rsp),%xmm1
	cmp    %rax,%r12
	cmovge %rax,%r12
	lea    0x38(%rsp),%rax
	mov    %rax,0x48(%rsp)
	lea    0x28(%rsp),%rax
	mov    %rax,0x50(%rsp)
	lea    0x30(%rsp),%rax
	mov    %rax,0x58(%rsp)
	lea    0x20(%rsp),%rax
	mov    %rax,0x60(%rsp)
	lea    0x18(%rsp),%rax
	mov    %rax,0x68(%rsp)
	cmp    $0x1,%r12
	jne    2fb1b
2f9d7:
	vdivsd %xmm0,%xmm1,%xmm0
	vbroadcastsd %xmm0,%ymm0
	cmp    $0x6,%r15
	jge    2f9ea
	xor    %eax,%eax
	jmp    2fa4d
2f9ea:
	xor    %ecx,%ecx
	nopl   0x0(%rax)
2f9f0:
	vmovupd (%r14,%rcx,8),%ymm1
	vfmadd213pd (%rbx,%rcx,8),%ymm0,%ymm1
	vmovupd %ymm1,(%rbx,%rcx,8)
	vmovupd 0x20(%r14,%rcx,8),%ymm1
	vfmadd213pd 0x20(%rbx,%rcx,8),%ymm0,%ymm1
	vmovupd %ymm1,0x20(%rbx,%rcx,8)
	vmovupd 0x40(%r14,%rcx,8),%ymm1
	vfmadd213pd 0x40(%rbx,%rcx,8),%ymm0,%ymm1
	vmovupd %ymm1,0x40(%rbx,%rcx,8)
	vmovupd 0x60(%r14,%rcx,8),%ymm1
	vfmadd213pd 0x60(%rbx,%rcx,8),%ymm0,%ymm1
	vmovupd %ymm1,0x60(%rbx,%rcx,8)
	lea    0x10(%rcx),%rax
	add    $0x20,%rcx
	cmp    %r13,%rcx
	mov    %rax,%rcx
	jle    2f9f0
2fa4d:
	mov    %r13,%rcx
	sub    %rax,%rcx
	jle    2fb2f
	lea    (%rbx,%rax,8),%rdx
	lea    (%r14,%rax,8),%rsi
	lea    0x45f8(%rip),%rdi        # 34060 <hotloop::kernels::avx2::words::mask(long, long)::kStep>
	jmp    2fa8e
	nopw   0x0(%rax,%rax,1)
2fa70:
	vmovupd %xmm1,0x10(%rdx)
2fa75:
	add    $0x4,%rax
	add    $0x20,%rdx
	add    $0x20,%rsi
	add    $0xfffffffffffffffc,%rcx
	cmp    %r13,%rax
	jge    2fb2f
2fa8e:
	cmp    $0x4,%rcx
	mov    $0x4,%r9d
	cmovl  %rcx,%r9
	lea    (%r9,%r9,1),%r8
	shl    $0x3,%r9
	mov    %rdi,%r10
	sub    %r9,%r10
	vmovups 0x20(%r10),%ymm1
	vmaskmovps (%rsi),%ymm1,%ymm2
	vmaskmovps (%rdx),%ymm1,%ymm1
	vfmadd231pd %ymm2,%ymm0,%ymm1
	cmp    $0x2,%rcx
	jl     2faf0
	vmovupd %xmm1,(%rdx)
	vextractf128 $0x1,%ymm1,%xmm1
	add    $0xfffffffffffffffc,%r8
	cmp    $0x4,%r8
	je     2fa70
	lea    (%rbx,%rax,8),%r9
	add    $0x10,%r9
	cmp    $0x2,%r8
	jge    2faf9
	jmp    2fb07
	nopl   0x0(%rax)
2faf0:
	mov    %rdx,%r9
	cmp    $0x2,%r8
	jl     2fb07
2faf9:
	vmovlpd %xmm1,(%r9)
	vshufpd $0x3,%xmm1,%xmm1,%xmm1
	add    $0x8,%r9
2fb07:
	test   $0x1,%r8b
	je     2fa75
	vmovss %xmm1,(%r9)
	jmp    2fa75
2fb1b:
	lea    0x2e(%rip),%rsi        # 2fb50 <hotloop::kernels::run_on_team<hotloop::kernels::advance_position_packed<hotloop::kernels::Avx2, double>(long, double, double, double const*, double*)::{lambda(long, long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Avx2, double>(long, double, double, double const*, double*)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>
	lea    0x48(%rsp),%rdx
	mov    %r12,%rdi
	call   313d0 <hotloop::kernels::run_in_parallel_region(long, void (*)(void const*, long, long), void const*)>
2fb2f:
	xor    %eax,%eax
	add    $0x70,%rsp
	pop    %rbx
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	vzeroupper
	ret
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax)

000000000002fb50 <hotloop::kernels::run_on_team<hotloop::kernels::advance_position_packed<hotloop::kernels::Avx2, double>(long, double, double, double const*, double*)::{lambda(long, long)#1}>(long, hotloop::kernels::advance_position_packed<hotloop::kernels::Avx2, double>(long, double, double, double const*, double*)::{lambda(long, long)#1} const&)::{lambda(void const*, long, long)#1}::__invoke(void const*, long, long)>:
	mov    (%rdi),%rax
	cmp    $0x1,%rdx
	jne    2fb65
	mov    (%rax),%rcx
	mov    0x8(%rax),%rax
	jmp    2fbed
2fb65:
	mov    %rdx,%r8
	mov    (%rax),%r11
	mov    0x8(%rax),%r10
	mov    %r10,%r9
	sub    %r11,%r9
	lea    0x3f(%r9),%rax
	add    $0x7e,%r9
	test   %rax,%rax
	cmovns %rax,%r9
	sar    $0x6,%r9
	mov    %r9,%rax
	imul   %rsi,%rax
	mov    %rax,%rcx
	or     %rdx,%rcx
	shr    $0x20,%rcx
	je     2fba5
	cqto
	idiv   %r8
	mov    %rax,%rcx
	jmp    2fbac
2fba5:
	xor    %edx,%edx
	div    %r8d
	mov    %eax,%ecx
2fbac:
	shl    $0x6,%rcx
	add    %r11,%rcx
	cmp    %rcx,%r10
	cmovl  %r10,%rcx
	inc    %rsi
	imul   %rsi,%r9
	mov    %r9,%rax
	or     %r8,%rax
	shr    $0x20,%rax
	je     2fbd7
	mov    %r9,%rax
	cqto
	idiv   %r8
	jmp    2fbdf
2fbd7:
	mov    %r9d,%eax
	xor    %edx,%edx
	div    %r8d
2fbdf:
	shl    $0x6,%rax
	add    %r11,%rax
	cmp    %rax,%r10
	cmovl  %r10,%rax
2fbed:
	push   %rbx
	mov    0x8(%rdi),%rdx
	mov    0x10(%rdi),%rsi
	vmovsd (%rdx),%xmm0
	vdivsd (%rsi),%xmm0,%xmm0
	mov    0x18(%rdi),%rdx
	mov    (%rdx),%r8
	mov    0x20(%rdi),%rdx
	mov    (%rdx),%rdx
	vbroadcastsd %xmm0,%ymm0
	lea    0x10(%rcx),%rsi
	cmp    %rax,%rsi
	jle    2fc20
	mov    %rcx,%rsi
	jmp    2fc7d
	nop
2fc20:
	vmovupd (%r8,%rcx,8),%ymm1
	vfmadd213pd (%rdx,%rcx,8),%ymm0,%ymm1
	vmovupd %ymm1,(%rdx,%rcx,8)
	vmovupd 0x20(%r8,%rcx,8),%ymm1
	vfmadd213pd 0x20(%rdx,%rcx,8),%ymm0,%ymm1
	vmovupd %ymm1,0x20(%rdx,%rcx,8)
	vmovupd 0x40(%r8,%rcx,8),%ymm1
	vfmadd213pd 0x40(%rdx,%rcx,8),%ymm0,%ymm1
	vmovupd %ymm1,0x40(%rdx,%rcx,8)
	vmovupd 0x60(%r8,%rcx,8),%ymm1
	vfmadd213pd 0x60(%rdx,%rcx,8),%ymm0,%ymm1
	vmovupd %ymm1,0x60(%rdx,%rcx,8)
	lea    0x10(%rcx),%rsi
	add    $0x20,%rcx
	cmp    %rax,%rcx
	mov    %rsi,%rcx
	jle    2fc20
2fc7d:
	mov    %rax,%rcx
	sub    %rsi,%rcx
	jle    2fd4b
	lea    (%rdx,%rsi,8),%rdi
	lea    (%r8,%rsi,8),%r8
	lea    0x43c8(%rip),%r9        # 34060 <hotloop::kernels::avx2::words::mask(long, long)::kStep>
	jmp    2fcbe
	nopw   0x0(%rax,%rax,1)
2fca0:
	vmovupd %xmm1,0x10(%rdi)
2fca5:
	add    $0x4,%rsi
	add    $0x20,%rdi
	add    $0x20,%r8
	add    $0xfffffffffffffffc,%rcx
	cmp    %rax,%rsi
	jge    2fd4b
2fcbe:
	cmp    $0x4,%rcx
	mov    $0x4,%r11d
	cmovl  %rcx,%r11
	lea    (%r11,%r11,1),%r10
	shl    $0x3,%r11
	mov    %r9,%rbx
	sub    %r11,%rbx
	vmovups 0x20(%rbx),%ymm1
	vmaskmovps (%r8),%ymm1,%ymm2
	vmaskmovps (%rdi),%ymm1,%ymm1
	vfmadd231pd %ymm2,%ymm0,%ymm1
	cmp    $0x2,%rcx
	jl     2fd20
	vmovupd %xmm1,(%rdi)
	vextractf128 $0x1,%ymm1,%xmm1
	add    $0xfffffffffffffffc,%r10
	cmp    $0x4,%r10
	je     2fca0
	lea    (%rdx,%rsi,8),%r11
	add    $0x10,%r11
	cmp    $0x2,%r10
	jge    2fd29
	jmp    2fd37
	nopl   0x0(%rax,%rax,1)
2fd20:
	mov    %rdi,%r11
	cmp    $0x2,%r10
	jl     2fd37
2fd29:
	vmovlpd %xmm1,(%r11)
	vshufpd $0x3,%xmm1,%xmm1,%xmm1
	add    $0x8,%r11
2fd37:
	test   $0x1,%r10b
	je     2fca5
	vmovss %xmm1,(%r11)
	jmp    2fca5
2fd4b:
	pop    %rbx
	vzeroupper
	ret
