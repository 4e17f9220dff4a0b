00000000000319c0 <long hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)>:
	push   %rbp
	push   %r15
	push   %r14
	push   %r13
	push   %r12
	push   %rbx
	sub    $0x28,%rsp
	mov    0x8(%rsi),%r14
	mov    %rsi,%r15
	mov    %r14,0x20(%rsp)
	cmp    $0x1,%edi
	jne    31d15
	test   %r14,%r14
	jle    32077
	mov    0x18(%r15),%rax
	mov    (%r15),%r12
	vxorpd %xmm2,%xmm2,%xmm2
	xor    %r13d,%r13d
	lea    0x0(,%rax,8),%rbp
	lea    0x38(%r12),%r15
	mov    %rax,0x8(%rsp)
	mov    %r12,(%rsp)
	mov    %r15,0x10(%rsp)
	jmp    31a44
	nopw   0x0(%rax,%rax,1)
31a20:
	call   3180 <sqrt@plt>
	vxorpd %xmm2,%xmm2,%xmm2
31a29:
	add    %rbp,(%rsp)
	inc    %r13
	add    %rbp,%r15
	vmovsd %xmm0,(%r14,%rbx,8)
	cmp    0x20(%rsp),%r13
	je     32077
31a44:
	test   %r13,%r13
	je     31cf0
	mov    %r13,%rbx
	imul   0x8(%rsp),%rbx
	mov    0x10(%rsp),%rdi
	mov    %r13d,%eax
	mov    %r13,%rcx
	and    $0xfffffffffffffff8,%rcx
	and    $0x7,%eax
	mov    %r12,%rsi
	xor    %r8d,%r8d
	mov    %rcx,0x18(%rsp)
	lea    (%r12,%rbx,8),%rdx
	jmp    31aa9
	nopl   0x0(%rax)
31a80:
	vmovsd (%rdx),%xmm0
	xor    %r10d,%r10d
31a87:
	lea    (%r12,%r8,8),%r9
	inc    %r8
	add    %rbp,%rdi
	add    %rbp,%rsi
	vdivsd (%r9,%r10,8),%xmm0,%xmm0
	vmovsd %xmm0,(%r9,%rbx,8)
	cmp    %r13,%r8
	je     31bf0
31aa9:
	test   %r8,%r8
	je     31a80
	vmovsd (%rdx,%r8,8),%xmm0
	cmp    $0x8,%r8
	jae    31ad0
	xor    %r9d,%r9d
	jmp    31b8b
	data16 data16 data16 data16 cs nopw 0x0(%rax,%rax,1)
31ad0:
	mov    %r8,%r10
	and    $0xfffffffffffffff8,%r10
	xor    %r9d,%r9d
	nopw   0x0(%rax,%rax,1)
31ae0:
	vmovsd -0x38(%r15,%r9,8),%xmm1
	vfnmadd132sd -0x38(%rdi,%r9,8),%xmm0,%xmm1
	vmovsd %xmm1,(%rdx,%r8,8)
	vmovsd -0x30(%r15,%r9,8),%xmm0
	vfnmadd132sd -0x30(%rdi,%r9,8),%xmm1,%xmm0
	vmovsd %xmm0,(%rdx,%r8,8)
	vmovsd -0x28(%r15,%r9,8),%xmm1
	vfnmadd132sd -0x28(%rdi,%r9,8),%xmm0,%xmm1
	vmovsd %xmm1,(%rdx,%r8,8)
	vmovsd -0x20(%r15,%r9,8),%xmm0
	vfnmadd132sd -0x20(%rdi,%r9,8),%xmm1,%xmm0
	vmovsd %xmm0,(%rdx,%r8,8)
	vmovsd -0x18(%r15,%r9,8),%xmm1
	vfnmadd132sd -0x18(%rdi,%r9,8),%xmm0,%xmm1
	vmovsd %xmm1,(%rdx,%r8,8)
	vmovsd -0x10(%r15,%r9,8),%xmm0
	vfnmadd132sd -0x10(%rdi,%r9,8),%xmm1,%xmm0
	vmovsd %xmm0,(%rdx,%r8,8)
	vmovsd -0x8(%r15,%r9,8),%xmm1
	vfnmadd132sd -0x8(%rdi,%r9,8),%xmm0,%xmm1
	vmovsd %xmm1,(%rdx,%r8,8)
	vmovsd (%r15,%r9,8),%xmm0
	vfnmadd132sd (%rdi,%r9,8),%xmm1,%xmm0
	add    $0x8,%r9
	vmovsd %xmm0,(%rdx,%r8,8)
	cmp    %r9,%r10
	jne    31ae0
31b8b:
	mov    %r8,%r10
	imul   0x8(%rsp),%r10
	test   $0x7,%r8b
	je     31a87
	mov    %r13,%rcx
	mov    (%rsp),%r13
	lea    (%rsi,%r9,8),%r14
	mov    %r8d,%r11d
	and    $0x7,%r11d
	lea    0x0(%r13,%r9,8),%r9
	xor    %r13d,%r13d
	nopl   0x0(%rax,%rax,1)
31bc0:
	vmovsd (%r9,%r13,8),%xmm1
	vfnmadd231sd (%r14,%r13,8),%xmm1,%xmm0
	inc    %r13
	vmovsd %xmm0,(%rdx,%r8,8)
	cmp    %r13,%r11
	jne    31bc0
	mov    %rcx,%r13
	jmp    31a87
	data16 data16 data16 data16 cs nopw 0x0(%rax,%rax,1)
31bf0:
	lea    (%r12,%r13,8),%rdx
	xor    %esi,%esi
	vmovsd (%rdx,%rbx,8),%xmm0
	cmp    $0x8,%r13
	jb     31ca4
	mov    0x18(%rsp),%rcx
	nopw   0x0(%rax,%rax,1)
31c10:
	vmovsd -0x38(%r15,%rsi,8),%xmm1
	vfnmadd213sd %xmm0,%xmm1,%xmm1
	vmovsd %xmm1,(%rdx,%rbx,8)
	vmovsd -0x30(%r15,%rsi,8),%xmm0
	vfnmadd213sd %xmm1,%xmm0,%xmm0
	vmovsd %xmm0,(%rdx,%rbx,8)
	vmovsd -0x28(%r15,%rsi,8),%xmm1
	vfnmadd213sd %xmm0,%xmm1,%xmm1
	vmovsd %xmm1,(%rdx,%rbx,8)
	vmovsd -0x20(%r15,%rsi,8),%xmm0
	vfnmadd213sd %xmm1,%xmm0,%xmm0
	vmovsd %xmm0,(%rdx,%rbx,8)
	vmovsd -0x18(%r15,%rsi,8),%xmm1
	vfnmadd213sd %xmm0,%xmm1,%xmm1
	vmovsd %xmm1,(%rdx,%rbx,8)
	vmovsd -0x10(%r15,%rsi,8),%xmm0
	vfnmadd213sd %xmm1,%xmm0,%xmm0
	vmovsd %xmm0,(%rdx,%rbx,8)
	vmovsd -0x8(%r15,%rsi,8),%xmm1
	vfnmadd213sd %xmm0,%xmm1,%xmm1
	vmovsd %xmm1,(%rdx,%rbx,8)
	vmovsd (%r15,%rsi,8),%xmm0
	add    $0x8,%rsi
	vfnmadd213sd %xmm1,%xmm0,%xmm0
	vmovsd %xmm0,(%rdx,%rbx,8)
	cmp    %rsi,%rcx
	jne    31c10
31ca4:
	test   $0x7,%r13b
	je     31cd7
	mov    (%rsp),%rcx
	lea    (%rcx,%rsi,8),%rcx
	xor    %esi,%esi
	data16 data16 cs nopw 0x0(%rax,%rax,1)
31cc0:
	vmovsd (%rcx,%rsi,8),%xmm1
	inc    %rsi
	vfnmadd231sd %xmm1,%xmm1,%xmm0
	vmovsd %xmm0,(%rdx,%rbx,8)
	cmp    %rsi,%rax
	jne    31cc0
31cd7:
	lea    (%r12,%r13,8),%r14
	vmovsd (%r14,%rbx,8),%xmm0
	vucomisd %xmm2,%xmm0
	ja     31d06
	jmp    3207c
	nopl   0x0(%rax)
31cf0:
	xor    %ebx,%ebx
	lea    (%r12,%r13,8),%r14
	vmovsd (%r14,%rbx,8),%xmm0
	vucomisd %xmm2,%xmm0
	jbe    3207c
31d06:
	jb     31a20
	vsqrtsd %xmm0,%xmm0,%xmm0
	jmp    31a29
31d15:
	test   %r14,%r14
	jle    32077
	vxorpd %xmm2,%xmm2,%xmm2
	xor    %r12d,%r12d
	xor    %r13d,%r13d
	mov    %r15,0x10(%rsp)
	jmp    31d59
	nop
31d30:
	call   3180 <sqrt@plt>
	vxorpd %xmm2,%xmm2,%xmm2
31d39:
	mov    0x18(%r15),%rax
	add    (%r15),%rbx
	add    $0x8,%r12
	imul   %r13,%rax
	inc    %r13
	vmovsd %xmm0,(%rbx,%rax,8)
	cmp    %r14,%r13
	je     32077
31d59:
	test   %r13,%r13
	je     32047
	mov    0x18(%r15),%rdi
	mov    (%r15),%rbx
	mov    %r13d,%eax
	and    $0x7,%eax
	xor    %r10d,%r10d
	xor    %r11d,%r11d
	mov    %r13,0x8(%rsp)
	mov    %rax,0x18(%rsp)
	mov    %r13,%rax
	and    $0xfffffffffffffff8,%rax
	mov    %rax,(%rsp)
	lea    (%rbx,%r13,8),%rdx
	lea    0x0(,%rdi,8),%rsi
	mov    %rdi,%r9
	shl    $0x6,%r9
	jmp    31dc7
	nop
31da0:
	vmovsd (%rdx),%xmm0
	xor    %r15d,%r15d
31da7:
	lea    (%rbx,%r11,8),%rcx
	inc    %r11
	add    $0x8,%r10
	vdivsd (%rcx,%r15,8),%xmm0,%xmm0
	vmovsd %xmm0,(%rdx,%r15,8)
	cmp    %r13,%r11
	je     31f30
31dc7:
	test   %r11,%r11
	je     31da0
	mov    %r11,%r15
	imul   %rdi,%r15
	vmovsd (%rdx,%r15,8),%xmm0
	cmp    $0x8,%r11
	jae    31df0
	xor    %r13d,%r13d
	jmp    31ece
	nopw   0x0(%rax,%rax,1)
31df0:
	mov    %r11,%rbp
	and    $0xfffffffffffffff8,%rbp
	mov    %rbx,%rcx
	xor    %r13d,%r13d
	nopl   (%rax)
31e00:
	vmovsd (%rcx,%r12,1),%xmm1
	lea    (%rcx,%r12,1),%r14
	lea    (%rcx,%r10,1),%rax
	add    $0x8,%r13
	vfnmadd132sd (%rcx,%r10,1),%xmm0,%xmm1
	lea    (%r14,%rdi,8),%r8
	add    %r9,%rcx
	vmovsd %xmm1,(%rdx,%r15,8)
	vmovsd (%r14,%rdi,8),%xmm0
	lea    (%rax,%rdi,8),%r14
	vfnmadd132sd (%rax,%rdi,8),%xmm1,%xmm0
	vmovsd %xmm0,(%rdx,%r15,8)
	vmovsd (%rsi,%r8,1),%xmm1
	add    %rsi,%r8
	vfnmadd132sd (%rsi,%r14,1),%xmm0,%xmm1
	add    %rsi,%r14
	vmovsd %xmm1,(%rdx,%r15,8)
	vmovsd (%rsi,%r8,1),%xmm0
	add    %rsi,%r8
	vfnmadd132sd (%rsi,%r14,1),%xmm1,%xmm0
	add    %rsi,%r14
	vmovsd %xmm0,(%rdx,%r15,8)
	vmovsd (%rsi,%r8,1),%xmm1
	add    %rsi,%r8
	vfnmadd132sd (%rsi,%r14,1),%xmm0,%xmm1
	add    %rsi,%r14
	vmovsd %xmm1,(%rdx,%r15,8)
	vmovsd (%rsi,%r8,1),%xmm0
	add    %rsi,%r8
	vfnmadd132sd (%rsi,%r14,1),%xmm1,%xmm0
	add    %rsi,%r14
	vmovsd %xmm0,(%rdx,%r15,8)
	vmovsd (%rsi,%r8,1),%xmm1
	add    %rsi,%r8
	vfnmadd132sd (%rsi,%r14,1),%xmm0,%xmm1
	add    %rsi,%r14
	vmovsd %xmm1,(%rdx,%r15,8)
	vmovsd (%rsi,%r8,1),%xmm0
	vfnmadd132sd (%rsi,%r14,1),%xmm1,%xmm0
	vmovsd %xmm0,(%rdx,%r15,8)
	cmp    %r13,%rbp
	jne    31e00
31ece:
	test   $0x7,%r11b
	je     31f20
	mov    (%rsp),%rax
	imul   %rsi,%r13
	mov    %r11d,%ecx
	and    $0x7,%ecx
	add    %rbx,%r13
	data16 cs nopw 0x0(%rax,%rax,1)
31ef0:
	vmovsd 0x0(%r13,%r12,1),%xmm1
	vfnmadd231sd 0x0(%r13,%r10,1),%xmm1,%xmm0
	add    %rsi,%r13
	dec    %rcx
	vmovsd %xmm0,(%rdx,%r15,8)
	jne    31ef0
	mov    0x8(%rsp),%r13
	jmp    31da7
	cs nopw 0x0(%rax,%rax,1)
31f20:
	mov    0x8(%rsp),%r13
	mov    (%rsp),%rax
	jmp    31da7
	xchg   %ax,%ax
31f30:
	mov    %rdi,%r10
	imul   %r13,%r10
	vmovsd (%rdx,%r10,8),%xmm0
	cmp    $0x8,%r13
	jae    31f60
	mov    0x20(%rsp),%r14
	mov    0x10(%rsp),%r15
	xor    %ecx,%ecx
	jmp    3201a
	data16 data16 cs nopw 0x0(%rax,%rax,1)
31f60:
	mov    0x20(%rsp),%r14
	mov    0x10(%rsp),%r15
	lea    (%rbx,%r12,1),%r11
	xor    %ecx,%ecx
31f70:
	vmovsd (%r11),%xmm1
	lea    (%r11,%rsi,1),%r8
	add    $0x8,%rcx
	vfnmadd213sd %xmm0,%xmm1,%xmm1
	vmovsd %xmm1,(%rdx,%r10,8)
	vmovsd (%r11,%rsi,1),%xmm0
	add    %r9,%r11
	vfnmadd213sd %xmm1,%xmm0,%xmm0
	vmovsd %xmm0,(%rdx,%r10,8)
	vmovsd (%rsi,%r8,1),%xmm1
	add    %rsi,%r8
	vfnmadd213sd %xmm0,%xmm1,%xmm1
	vmovsd %xmm1,(%rdx,%r10,8)
	vmovsd (%rsi,%r8,1),%xmm0
	add    %rsi,%r8
	vfnmadd213sd %xmm1,%xmm0,%xmm0
	vmovsd %xmm0,(%rdx,%r10,8)
	vmovsd (%rsi,%r8,1),%xmm1
	add    %rsi,%r8
	vfnmadd213sd %xmm0,%xmm1,%xmm1
	vmovsd %xmm1,(%rdx,%r10,8)
	vmovsd (%rsi,%r8,1),%xmm0
	add    %rsi,%r8
	vfnmadd213sd %xmm1,%xmm0,%xmm0
	vmovsd %xmm0,(%rdx,%r10,8)
	vmovsd (%rsi,%r8,1),%xmm1
	add    %rsi,%r8
	vfnmadd213sd %xmm0,%xmm1,%xmm1
	vmovsd %xmm1,(%rdx,%r10,8)
	vmovsd (%rsi,%r8,1),%xmm0
	vfnmadd213sd %xmm1,%xmm0,%xmm0
	vmovsd %xmm0,(%rdx,%r10,8)
	cmp    %rcx,%rax
	jne    31f70
3201a:
	mov    0x18(%rsp),%r8
	test   $0x7,%r13b
	je     32047
	imul   %rdi,%rcx
	lea    (%r12,%rcx,8),%rax
	add    %rax,%rbx
32030:
	vmovsd (%rbx),%xmm1
	add    %rsi,%rbx
	dec    %r8
	vfnmadd231sd %xmm1,%xmm1,%xmm0
	vmovsd %xmm0,(%rdx,%r10,8)
	jne    32030
32047:
	mov    0x18(%r15),%rcx
	mov    (%r15),%rax
	lea    0x0(,%r13,8),%rbx
	imul   %r13,%rcx
	add    %rbx,%rax
	vmovsd (%rax,%rcx,8),%xmm0
	vucomisd %xmm2,%xmm0
	jbe    3207c
	jb     31d30
	vsqrtsd %xmm0,%xmm0,%xmm0
	jmp    31d39
32077:
	xor    %r13d,%r13d
	jmp    3207f
3207c:
	inc    %r13
3207f:
	mov    %r13,%rax
	add    $0x28,%rsp
	pop    %rbx
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	pop    %rbp
	ret
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax,%rax,1)
