0000000000035b10 <long hotloop::kernels::cholesky<hotloop::kernels::Reference, double>(hotloop::kernels::Triangle, hotloop::kernels::Matrix<double> const&)>:
	push   %r15
	push   %r14
	push   %r13
	push   %r12
	push   %rbp
	push   %rbx
	sub    $0x28,%rsp
	mov    0x8(%rsi),%r9
	cmp    $0x1,%edi
	je     35ccc
	test   %r9,%r9
	jle    35ca8
	mov    0x18(%rsi),%r10
	mov    (%rsi),%r15
	xor    %ebx,%ebx
	xor    %ecx,%ecx
	vxorpd %xmm2,%xmm2,%xmm2
	lea    0x1(%r10),%r11
	mov    %r15,%r14
	mov    %r15,%r12
	lea    0x0(,%r11,8),%r13
	mov    %r11,%rsi
	lea    -0x8(%r13),%rbp
	nopl   0x0(%rax)
35b60:
	mov    %r10,%rax
	imul   %rbx,%rax
	add    %rcx,%rax
	lea    (%r15,%rax,8),%rax
	vmovsd (%rax),%xmm0
	vcomisd %xmm2,%xmm0
	jbe    35cb9
	vucomisd %xmm0,%xmm2
	ja     35c62
	inc    %rbx
	vsqrtsd %xmm0,%xmm0,%xmm0
	add    $0x8,%r14
	vmovsd %xmm0,(%rax)
	add    %r13,%r12
	cmp    %r9,%rbx
	je     35ca8
35ba1:
	vmovsd (%r14),%xmm0
	mov    %rbx,%rcx
	vdivsd (%r15),%xmm0,%xmm0
	vmovsd %xmm0,(%r14)
	cmp    $0x1,%rbx
	je     35c2b
	lea    (%r10,%rbx,1),%rax
	mov    $0x1,%r8d
	lea    (%r15,%rsi,8),%rdi
	mov    $0x1,%edx
	lea    (%r15,%rax,8),%rax
	sub    %rbx,%r8
	mov    %r12,(%rsp)
	nopw   0x0(%rax,%rax,1)
35be0:
	vmovsd (%rax),%xmm0
	mov    %r14,%r11
	xor    %r12d,%r12d
	nopw   0x0(%rax,%rax,1)
35bf0:
	vmovsd (%r11,%r8,8),%xmm1
	inc    %r12
	vmulsd (%r11),%xmm1,%xmm1
	add    %rbp,%r11
	vsubsd %xmm1,%xmm0,%xmm0
	vmovsd %xmm0,(%rax)
	cmp    %rdx,%r12
	jl     35bf0
	vdivsd (%rdi),%xmm0,%xmm0
	inc    %rdx
	add    %r13,%rdi
	inc    %r8
	vmovsd %xmm0,(%rax)
	add    %rbp,%rax
	cmp    %rbx,%rdx
	jne    35be0
	mov    (%rsp),%r12
35c2b:
	vmovsd (%r12),%xmm1
	mov    %r14,%rdx
	xor    %eax,%eax
	cs nopw 0x0(%rax,%rax,1)
35c40:
	vmovsd (%rdx),%xmm0
	inc    %rax
	add    %rbp,%rdx
	vmulsd %xmm0,%xmm0,%xmm0
	vsubsd %xmm0,%xmm1,%xmm1
	vmovsd %xmm1,(%r12)
	cmp    %rbx,%rax
	jne    35c40
	jmp    35b60
35c62:
	mov    %rsi,0x18(%rsp)
	mov    %r9,0x10(%rsp)
	mov    %r10,0x8(%rsp)
	inc    %rbx
	mov    %rax,(%rsp)
	add    $0x8,%r14
	add    %r13,%r12
	call   3170 <sqrt@plt>
	vxorpd %xmm2,%xmm2,%xmm2
	mov    0x10(%rsp),%r9
	mov    (%rsp),%rax
	mov    0x8(%rsp),%r10
	mov    0x18(%rsp),%rsi
	cmp    %r9,%rbx
	vmovsd %xmm0,(%rax)
	jne    35ba1
35ca8:
	add    $0x28,%rsp
	xor    %eax,%eax
	pop    %rbx
	pop    %rbp
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	ret
35cb9:
	add    $0x28,%rsp
	lea    0x1(%rbx),%rax
	pop    %rbx
	pop    %rbp
	pop    %r12
	pop    %r13
	pop    %r14
	pop    %r15
	ret
35ccc:
	mov    (%rsi),%r15
	mov    0x18(%rsi),%r10
	test   %r9,%r9
	jle    35ca8
	vmovsd (%r15),%xmm1
	lea    0x1(%r10),%r11
	mov    %r15,%rax
	mov    %r15,%rbp
	lea    0x0(,%r11,8),%r12
	xor    %r14d,%r14d
	xor    %ebx,%ebx
	vxorpd %xmm2,%xmm2,%xmm2
	lea    -0x8(%r12),%r13
35cfd:
	vcomisd %xmm2,%xmm1
	jbe    35cb9
	vucomisd %xmm1,%xmm2
	ja     35dbf
	inc    %rbx
	vsqrtsd %xmm1,%xmm1,%xmm1
	lea    (%rax,%r12,1),%r8
	vmovsd %xmm1,(%rax)
	add    %r13,%rbp
	add    %r10,%r14
	cmp    %r9,%rbx
	je     35ca8
35d27:
	vmovsd 0x0(%rbp),%xmm0
	vdivsd (%r15),%xmm0,%xmm0
	vmovsd %xmm0,0x0(%rbp)
	cmp    $0x1,%rbx
	je     35d96
	lea    0x8(%r15,%r14,8),%rdx
	lea    (%r15,%r11,8),%rsi
	lea    (%r15,%r10,8),%rdi
	mov    $0x1,%ecx
	xchg   %ax,%ax
35d50:
	vmovsd (%rdx),%xmm0
	xor    %eax,%eax
	cs nopw 0x0(%rax,%rax,1)
35d60:
	vmovsd (%rdi,%rax,8),%xmm1
	vmulsd 0x0(%rbp,%rax,8),%xmm1,%xmm1
	inc    %rax
	vsubsd %xmm1,%xmm0,%xmm0
	vmovsd %xmm0,(%rdx)
	cmp    %rax,%rcx
	jg     35d60
	vdivsd (%rsi),%xmm0,%xmm0
	inc    %rcx
	add    $0x8,%rdx
	add    %r12,%rsi
	add    %r13,%rdi
	vmovsd %xmm0,-0x8(%rdx)
	cmp    %rbx,%rcx
	jne    35d50
35d96:
	vmovsd (%r8),%xmm1
	mov    %rbp,%rax
	xchg   %ax,%ax
35da0:
	vmovsd (%rax),%xmm0
	add    $0x8,%rax
	vmulsd %xmm0,%xmm0,%xmm0
	vsubsd %xmm0,%xmm1,%xmm1
	vmovsd %xmm1,(%r8)
	cmp    %rax,%r8
	jne    35da0
	jmp    35cfd
35dbf:
	vmovsd %xmm1,%xmm1,%xmm0
	mov    %r11,0x18(%rsp)
	mov    %rax,0x10(%rsp)
	mov    %r9,0x8(%rsp)
	mov    %r10,(%rsp)
	inc    %rbx
	add    %r13,%rbp
	call   3170 <sqrt@plt>
	vxorpd %xmm2,%xmm2,%xmm2
	mov    (%rsp),%r10
	mov    0x8(%rsp),%r9
	mov    0x10(%rsp),%rax
	mov    0x18(%rsp),%r11
	add    %r10,%r14
	cmp    %r9,%rbx
	vmovsd %xmm0,(%rax)
	lea    (%rax,%r12,1),%r8
	jne    35d27
	jmp    35ca8
	cs nopw 0x0(%rax,%rax,1)
	nopl   0x0(%rax,%rax,1)
