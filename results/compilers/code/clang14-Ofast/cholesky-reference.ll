; ModuleID = '$HOTLOOP/kernels/cholesky/reference.cpp'
source_filename = "$HOTLOOP/kernels/cholesky/reference.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%"struct.hotloop::kernels::Matrix" = type { float*, i64, i64, i64 }
%"struct.hotloop::kernels::Matrix.0" = type { double*, i64, i64, i64 }

$_ZN7hotloop7kernels8choleskyINS0_9ReferenceEfEElNS0_8TriangleERKNS0_6MatrixIT0_EE = comdat any

$_ZN7hotloop7kernels8choleskyINS0_9ReferenceEdEElNS0_8TriangleERKNS0_6MatrixIT0_EE = comdat any

; Function Attrs: mustprogress uwtable
define weak_odr hidden noundef i64 @_ZN7hotloop7kernels8choleskyINS0_9ReferenceEfEElNS0_8TriangleERKNS0_6MatrixIT0_EE(i32 noundef %0, %"struct.hotloop::kernels::Matrix"* noundef nonnull align 8 dereferenceable(32) %1) local_unnamed_addr #0 comdat {
  %3 = icmp eq i32 %0, 1
  %4 = getelementptr inbounds %"struct.hotloop::kernels::Matrix", %"struct.hotloop::kernels::Matrix"* %1, i64 0, i32 1
  %5 = load i64, i64* %4, align 8, !tbaa !5
  %6 = getelementptr %"struct.hotloop::kernels::Matrix", %"struct.hotloop::kernels::Matrix"* %1, i64 0, i32 0
  %7 = load float*, float** %6, align 8
  %8 = getelementptr %"struct.hotloop::kernels::Matrix", %"struct.hotloop::kernels::Matrix"* %1, i64 0, i32 3
  %9 = load i64, i64* %8, align 8
  %10 = icmp sgt i64 %5, 0
  br i1 %3, label %11, label %138

11:                                               ; preds = %2
  br i1 %10, label %12, label %251

12:                                               ; preds = %11, %134
  %13 = phi i64 [ %136, %134 ], [ 0, %11 ]
  %14 = add nsw i64 %13, -1
  %15 = icmp eq i64 %13, 0
  br i1 %15, label %100, label %16

16:                                               ; preds = %12
  %17 = mul nsw i64 %13, %9
  %18 = getelementptr inbounds float, float* %7, i64 %17
  br label %27

19:                                               ; preds = %53
  %20 = getelementptr inbounds float, float* %7, i64 %13
  %21 = getelementptr inbounds float, float* %20, i64 %17
  %22 = load float, float* %21, align 4, !tbaa !11
  %23 = and i64 %13, 3
  %24 = icmp ult i64 %14, 3
  br i1 %24, label %85, label %25

25:                                               ; preds = %19
  %26 = and i64 %13, 9223372036854775804
  br label %106

27:                                               ; preds = %53, %16
  %28 = phi i64 [ 0, %16 ], [ %61, %53 ]
  %29 = icmp eq i64 %28, 0
  br i1 %29, label %30, label %32

30:                                               ; preds = %27
  %31 = load float, float* %18, align 4, !tbaa !11
  br label %53

32:                                               ; preds = %27
  %33 = mul nsw i64 %28, %9
  %34 = getelementptr inbounds float, float* %18, i64 %28
  %35 = load float, float* %34, align 4, !tbaa !11
  %36 = and i64 %28, 1
  %37 = icmp eq i64 %28, 1
  br i1 %37, label %40, label %38

38:                                               ; preds = %32
  %39 = and i64 %28, 9223372036854775806
  br label %63

40:                                               ; preds = %63, %32
  %41 = phi float [ undef, %32 ], [ %81, %63 ]
  %42 = phi float [ %35, %32 ], [ %81, %63 ]
  %43 = phi i64 [ 0, %32 ], [ %82, %63 ]
  %44 = icmp eq i64 %36, 0
  br i1 %44, label %53, label %45

45:                                               ; preds = %40
  %46 = getelementptr inbounds float, float* %7, i64 %43
  %47 = getelementptr inbounds float, float* %46, i64 %17
  %48 = load float, float* %47, align 4, !tbaa !11
  %49 = getelementptr inbounds float, float* %46, i64 %33
  %50 = load float, float* %49, align 4, !tbaa !11
  %51 = fmul fast float %50, %48
  %52 = fsub fast float %42, %51
  store float %52, float* %34, align 4, !tbaa !11
  br label %53

53:                                               ; preds = %45, %40, %30
  %54 = phi i64 [ 0, %30 ], [ %33, %40 ], [ %33, %45 ]
  %55 = phi float [ %31, %30 ], [ %41, %40 ], [ %52, %45 ]
  %56 = getelementptr inbounds float, float* %7, i64 %28
  %57 = getelementptr inbounds float, float* %56, i64 %54
  %58 = load float, float* %57, align 4, !tbaa !11
  %59 = getelementptr inbounds float, float* %56, i64 %17
  %60 = fdiv fast float %55, %58
  store float %60, float* %59, align 4, !tbaa !11
  %61 = add nuw nsw i64 %28, 1
  %62 = icmp eq i64 %61, %13
  br i1 %62, label %19, label %27, !llvm.loop !13

63:                                               ; preds = %63, %38
  %64 = phi float [ %35, %38 ], [ %81, %63 ]
  %65 = phi i64 [ 0, %38 ], [ %82, %63 ]
  %66 = phi i64 [ 0, %38 ], [ %83, %63 ]
  %67 = getelementptr inbounds float, float* %7, i64 %65
  %68 = getelementptr inbounds float, float* %67, i64 %17
  %69 = load float, float* %68, align 4, !tbaa !11
  %70 = getelementptr inbounds float, float* %67, i64 %33
  %71 = load float, float* %70, align 4, !tbaa !11
  %72 = fmul fast float %71, %69
  %73 = fsub fast float %64, %72
  store float %73, float* %34, align 4, !tbaa !11
  %74 = or i64 %65, 1
  %75 = getelementptr inbounds float, float* %7, i64 %74
  %76 = getelementptr inbounds float, float* %75, i64 %17
  %77 = load float, float* %76, align 4, !tbaa !11
  %78 = getelementptr inbounds float, float* %75, i64 %33
  %79 = load float, float* %78, align 4, !tbaa !11
  %80 = fmul fast float %79, %77
  %81 = fsub fast float %73, %80
  store float %81, float* %34, align 4, !tbaa !11
  %82 = add nuw nsw i64 %65, 2
  %83 = add i64 %66, 2
  %84 = icmp eq i64 %83, %39
  br i1 %84, label %40, label %63, !llvm.loop !15

85:                                               ; preds = %106, %19
  %86 = phi float [ %22, %19 ], [ %128, %106 ]
  %87 = phi i64 [ 0, %19 ], [ %129, %106 ]
  %88 = icmp eq i64 %23, 0
  br i1 %88, label %100, label %89

89:                                               ; preds = %85, %89
  %90 = phi float [ %96, %89 ], [ %86, %85 ]
  %91 = phi i64 [ %97, %89 ], [ %87, %85 ]
  %92 = phi i64 [ %98, %89 ], [ 0, %85 ]
  %93 = getelementptr inbounds float, float* %18, i64 %91
  %94 = load float, float* %93, align 4, !tbaa !11
  %95 = fmul fast float %94, %94
  %96 = fsub fast float %90, %95
  store float %96, float* %21, align 4, !tbaa !11
  %97 = add nuw nsw i64 %91, 1
  %98 = add i64 %92, 1
  %99 = icmp eq i64 %98, %23
  br i1 %99, label %100, label %89, !llvm.loop !16

100:                                              ; preds = %85, %89, %12
  %101 = phi i64 [ 0, %12 ], [ %17, %89 ], [ %17, %85 ]
  %102 = getelementptr inbounds float, float* %7, i64 %13
  %103 = getelementptr inbounds float, float* %102, i64 %101
  %104 = load float, float* %103, align 4, !tbaa !11
  %105 = fcmp fast ogt float %104, 0.000000e+00
  br i1 %105, label %134, label %132

106:                                              ; preds = %106, %25
  %107 = phi float [ %22, %25 ], [ %128, %106 ]
  %108 = phi i64 [ 0, %25 ], [ %129, %106 ]
  %109 = phi i64 [ 0, %25 ], [ %130, %106 ]
  %110 = getelementptr inbounds float, float* %18, i64 %108
  %111 = load float, float* %110, align 4, !tbaa !11
  %112 = fmul fast float %111, %111
  %113 = fsub fast float %107, %112
  store float %113, float* %21, align 4, !tbaa !11
  %114 = or i64 %108, 1
  %115 = getelementptr inbounds float, float* %18, i64 %114
  %116 = load float, float* %115, align 4, !tbaa !11
  %117 = fmul fast float %116, %116
  %118 = fsub fast float %113, %117
  store float %118, float* %21, align 4, !tbaa !11
  %119 = or i64 %108, 2
  %120 = getelementptr inbounds float, float* %18, i64 %119
  %121 = load float, float* %120, align 4, !tbaa !11
  %122 = fmul fast float %121, %121
  %123 = fsub fast float %118, %122
  store float %123, float* %21, align 4, !tbaa !11
  %124 = or i64 %108, 3
  %125 = getelementptr inbounds float, float* %18, i64 %124
  %126 = load float, float* %125, align 4, !tbaa !11
  %127 = fmul fast float %126, %126
  %128 = fsub fast float %123, %127
  store float %128, float* %21, align 4, !tbaa !11
  %129 = add nuw nsw i64 %108, 4
  %130 = add i64 %109, 4
  %131 = icmp eq i64 %130, %26
  br i1 %131, label %85, label %106, !llvm.loop !18

132:                                              ; preds = %100
  %133 = add nuw nsw i64 %13, 1
  br label %251

134:                                              ; preds = %100
  %135 = tail call fast float @llvm.sqrt.f32(float %104) #2
  store float %135, float* %103, align 4, !tbaa !11
  %136 = add nuw nsw i64 %13, 1
  %137 = icmp eq i64 %136, %5
  br i1 %137, label %251, label %12, !llvm.loop !19

138:                                              ; preds = %2
  br i1 %10, label %139, label %251

139:                                              ; preds = %138, %247
  %140 = phi i64 [ %249, %247 ], [ 0, %138 ]
  %141 = icmp eq i64 %140, 0
  br i1 %141, label %221, label %142

142:                                              ; preds = %139
  %143 = getelementptr inbounds float, float* %7, i64 %140
  br label %152

144:                                              ; preds = %179
  %145 = mul nsw i64 %140, %9
  %146 = getelementptr inbounds float, float* %143, i64 %145
  %147 = load float, float* %146, align 4, !tbaa !11
  %148 = and i64 %140, 1
  %149 = icmp eq i64 %140, 1
  br i1 %149, label %211, label %150

150:                                              ; preds = %144
  %151 = and i64 %140, 9223372036854775806
  br label %227

152:                                              ; preds = %179, %142
  %153 = phi i64 [ 0, %142 ], [ %187, %179 ]
  %154 = icmp eq i64 %153, 0
  br i1 %154, label %155, label %157

155:                                              ; preds = %152
  %156 = load float, float* %143, align 4, !tbaa !11
  br label %179

157:                                              ; preds = %152
  %158 = getelementptr inbounds float, float* %7, i64 %153
  %159 = mul nsw i64 %153, %9
  %160 = getelementptr inbounds float, float* %143, i64 %159
  %161 = load float, float* %160, align 4, !tbaa !11
  %162 = and i64 %153, 1
  %163 = icmp eq i64 %153, 1
  br i1 %163, label %166, label %164

164:                                              ; preds = %157
  %165 = and i64 %153, 9223372036854775806
  br label %189

166:                                              ; preds = %189, %157
  %167 = phi float [ undef, %157 ], [ %207, %189 ]
  %168 = phi float [ %161, %157 ], [ %207, %189 ]
  %169 = phi i64 [ 0, %157 ], [ %208, %189 ]
  %170 = icmp eq i64 %162, 0
  br i1 %170, label %179, label %171

171:                                              ; preds = %166
  %172 = mul nsw i64 %169, %9
  %173 = getelementptr inbounds float, float* %143, i64 %172
  %174 = load float, float* %173, align 4, !tbaa !11
  %175 = getelementptr inbounds float, float* %158, i64 %172
  %176 = load float, float* %175, align 4, !tbaa !11
  %177 = fmul fast float %176, %174
  %178 = fsub fast float %168, %177
  store float %178, float* %160, align 4, !tbaa !11
  br label %179

179:                                              ; preds = %171, %166, %155
  %180 = phi float [ %156, %155 ], [ %167, %166 ], [ %178, %171 ]
  %181 = phi i64 [ 0, %155 ], [ %159, %166 ], [ %159, %171 ]
  %182 = getelementptr inbounds float, float* %7, i64 %153
  %183 = getelementptr inbounds float, float* %182, i64 %181
  %184 = load float, float* %183, align 4, !tbaa !11
  %185 = getelementptr inbounds float, float* %143, i64 %181
  %186 = fdiv fast float %180, %184
  store float %186, float* %185, align 4, !tbaa !11
  %187 = add nuw nsw i64 %153, 1
  %188 = icmp eq i64 %187, %140
  br i1 %188, label %144, label %152, !llvm.loop !20

189:                                              ; preds = %189, %164
  %190 = phi float [ %161, %164 ], [ %207, %189 ]
  %191 = phi i64 [ 0, %164 ], [ %208, %189 ]
  %192 = phi i64 [ 0, %164 ], [ %209, %189 ]
  %193 = mul nsw i64 %191, %9
  %194 = getelementptr inbounds float, float* %143, i64 %193
  %195 = load float, float* %194, align 4, !tbaa !11
  %196 = getelementptr inbounds float, float* %158, i64 %193
  %197 = load float, float* %196, align 4, !tbaa !11
  %198 = fmul fast float %197, %195
  %199 = fsub fast float %190, %198
  store float %199, float* %160, align 4, !tbaa !11
  %200 = or i64 %191, 1
  %201 = mul nsw i64 %200, %9
  %202 = getelementptr inbounds float, float* %143, i64 %201
  %203 = load float, float* %202, align 4, !tbaa !11
  %204 = getelementptr inbounds float, float* %158, i64 %201
  %205 = load float, float* %204, align 4, !tbaa !11
  %206 = fmul fast float %205, %203
  %207 = fsub fast float %199, %206
  store float %207, float* %160, align 4, !tbaa !11
  %208 = add nuw nsw i64 %191, 2
  %209 = add i64 %192, 2
  %210 = icmp eq i64 %209, %165
  br i1 %210, label %166, label %189, !llvm.loop !21

211:                                              ; preds = %227, %144
  %212 = phi float [ %147, %144 ], [ %241, %227 ]
  %213 = phi i64 [ 0, %144 ], [ %242, %227 ]
  %214 = icmp eq i64 %148, 0
  br i1 %214, label %221, label %215

215:                                              ; preds = %211
  %216 = mul nsw i64 %213, %9
  %217 = getelementptr inbounds float, float* %143, i64 %216
  %218 = load float, float* %217, align 4, !tbaa !11
  %219 = fmul fast float %218, %218
  %220 = fsub fast float %212, %219
  store float %220, float* %146, align 4, !tbaa !11
  br label %221

221:                                              ; preds = %215, %211, %139
  %222 = phi i64 [ 0, %139 ], [ %145, %211 ], [ %145, %215 ]
  %223 = getelementptr inbounds float, float* %7, i64 %140
  %224 = getelementptr inbounds float, float* %223, i64 %222
  %225 = load float, float* %224, align 4, !tbaa !11
  %226 = fcmp fast ogt float %225, 0.000000e+00
  br i1 %226, label %247, label %245

227:                                              ; preds = %227, %150
  %228 = phi float [ %147, %150 ], [ %241, %227 ]
  %229 = phi i64 [ 0, %150 ], [ %242, %227 ]
  %230 = phi i64 [ 0, %150 ], [ %243, %227 ]
  %231 = mul nsw i64 %229, %9
  %232 = getelementptr inbounds float, float* %143, i64 %231
  %233 = load float, float* %232, align 4, !tbaa !11
  %234 = fmul fast float %233, %233
  %235 = fsub fast float %228, %234
  store float %235, float* %146, align 4, !tbaa !11
  %236 = or i64 %229, 1
  %237 = mul nsw i64 %236, %9
  %238 = getelementptr inbounds float, float* %143, i64 %237
  %239 = load float, float* %238, align 4, !tbaa !11
  %240 = fmul fast float %239, %239
  %241 = fsub fast float %235, %240
  store float %241, float* %146, align 4, !tbaa !11
  %242 = add nuw nsw i64 %229, 2
  %243 = add i64 %230, 2
  %244 = icmp eq i64 %243, %151
  br i1 %244, label %211, label %227, !llvm.loop !22

245:                                              ; preds = %221
  %246 = add nuw nsw i64 %140, 1
  br label %251

247:                                              ; preds = %221
  %248 = tail call fast float @llvm.sqrt.f32(float %225) #2
  store float %248, float* %224, align 4, !tbaa !11
  %249 = add nuw nsw i64 %140, 1
  %250 = icmp eq i64 %249, %5
  br i1 %250, label %251, label %139, !llvm.loop !23

251:                                              ; preds = %247, %134, %132, %11, %245, %138
  %252 = phi i64 [ %246, %245 ], [ 0, %138 ], [ %133, %132 ], [ 0, %11 ], [ 0, %134 ], [ 0, %247 ]
  ret i64 %252
}

; Function Attrs: mustprogress nofree nosync nounwind readnone speculatable willreturn
declare float @llvm.sqrt.f32(float) #1

; Function Attrs: mustprogress uwtable
define weak_odr hidden noundef i64 @_ZN7hotloop7kernels8choleskyINS0_9ReferenceEdEElNS0_8TriangleERKNS0_6MatrixIT0_EE(i32 noundef %0, %"struct.hotloop::kernels::Matrix.0"* noundef nonnull align 8 dereferenceable(32) %1) local_unnamed_addr #0 comdat {
  %3 = icmp eq i32 %0, 1
  %4 = getelementptr inbounds %"struct.hotloop::kernels::Matrix.0", %"struct.hotloop::kernels::Matrix.0"* %1, i64 0, i32 1
  %5 = load i64, i64* %4, align 8, !tbaa !24
  %6 = getelementptr %"struct.hotloop::kernels::Matrix.0", %"struct.hotloop::kernels::Matrix.0"* %1, i64 0, i32 0
  %7 = load double*, double** %6, align 8
  %8 = getelementptr %"struct.hotloop::kernels::Matrix.0", %"struct.hotloop::kernels::Matrix.0"* %1, i64 0, i32 3
  %9 = load i64, i64* %8, align 8
  %10 = icmp sgt i64 %5, 0
  br i1 %3, label %11, label %138

11:                                               ; preds = %2
  br i1 %10, label %12, label %251

12:                                               ; preds = %11, %134
  %13 = phi i64 [ %136, %134 ], [ 0, %11 ]
  %14 = add nsw i64 %13, -1
  %15 = icmp eq i64 %13, 0
  br i1 %15, label %100, label %16

16:                                               ; preds = %12
  %17 = mul nsw i64 %13, %9
  %18 = getelementptr inbounds double, double* %7, i64 %17
  br label %27

19:                                               ; preds = %53
  %20 = getelementptr inbounds double, double* %7, i64 %13
  %21 = getelementptr inbounds double, double* %20, i64 %17
  %22 = load double, double* %21, align 8, !tbaa !26
  %23 = and i64 %13, 3
  %24 = icmp ult i64 %14, 3
  br i1 %24, label %85, label %25

25:                                               ; preds = %19
  %26 = and i64 %13, 9223372036854775804
  br label %106

27:                                               ; preds = %53, %16
  %28 = phi i64 [ 0, %16 ], [ %61, %53 ]
  %29 = icmp eq i64 %28, 0
  br i1 %29, label %30, label %32

30:                                               ; preds = %27
  %31 = load double, double* %18, align 8, !tbaa !26
  br label %53

32:                                               ; preds = %27
  %33 = mul nsw i64 %28, %9
  %34 = getelementptr inbounds double, double* %18, i64 %28
  %35 = load double, double* %34, align 8, !tbaa !26
  %36 = and i64 %28, 1
  %37 = icmp eq i64 %28, 1
  br i1 %37, label %40, label %38

38:                                               ; preds = %32
  %39 = and i64 %28, 9223372036854775806
  br label %63

40:                                               ; preds = %63, %32
  %41 = phi double [ undef, %32 ], [ %81, %63 ]
  %42 = phi double [ %35, %32 ], [ %81, %63 ]
  %43 = phi i64 [ 0, %32 ], [ %82, %63 ]
  %44 = icmp eq i64 %36, 0
  br i1 %44, label %53, label %45

45:                                               ; preds = %40
  %46 = getelementptr inbounds double, double* %7, i64 %43
  %47 = getelementptr inbounds double, double* %46, i64 %17
  %48 = load double, double* %47, align 8, !tbaa !26
  %49 = getelementptr inbounds double, double* %46, i64 %33
  %50 = load double, double* %49, align 8, !tbaa !26
  %51 = fmul fast double %50, %48
  %52 = fsub fast double %42, %51
  store double %52, double* %34, align 8, !tbaa !26
  br label %53

53:                                               ; preds = %45, %40, %30
  %54 = phi i64 [ 0, %30 ], [ %33, %40 ], [ %33, %45 ]
  %55 = phi double [ %31, %30 ], [ %41, %40 ], [ %52, %45 ]
  %56 = getelementptr inbounds double, double* %7, i64 %28
  %57 = getelementptr inbounds double, double* %56, i64 %54
  %58 = load double, double* %57, align 8, !tbaa !26
  %59 = getelementptr inbounds double, double* %56, i64 %17
  %60 = fdiv fast double %55, %58
  store double %60, double* %59, align 8, !tbaa !26
  %61 = add nuw nsw i64 %28, 1
  %62 = icmp eq i64 %61, %13
  br i1 %62, label %19, label %27, !llvm.loop !28

63:                                               ; preds = %63, %38
  %64 = phi double [ %35, %38 ], [ %81, %63 ]
  %65 = phi i64 [ 0, %38 ], [ %82, %63 ]
  %66 = phi i64 [ 0, %38 ], [ %83, %63 ]
  %67 = getelementptr inbounds double, double* %7, i64 %65
  %68 = getelementptr inbounds double, double* %67, i64 %17
  %69 = load double, double* %68, align 8, !tbaa !26
  %70 = getelementptr inbounds double, double* %67, i64 %33
  %71 = load double, double* %70, align 8, !tbaa !26
  %72 = fmul fast double %71, %69
  %73 = fsub fast double %64, %72
  store double %73, double* %34, align 8, !tbaa !26
  %74 = or i64 %65, 1
  %75 = getelementptr inbounds double, double* %7, i64 %74
  %76 = getelementptr inbounds double, double* %75, i64 %17
  %77 = load double, double* %76, align 8, !tbaa !26
  %78 = getelementptr inbounds double, double* %75, i64 %33
  %79 = load double, double* %78, align 8, !tbaa !26
  %80 = fmul fast double %79, %77
  %81 = fsub fast double %73, %80
  store double %81, double* %34, align 8, !tbaa !26
  %82 = add nuw nsw i64 %65, 2
  %83 = add i64 %66, 2
  %84 = icmp eq i64 %83, %39
  br i1 %84, label %40, label %63, !llvm.loop !29

85:                                               ; preds = %106, %19
  %86 = phi double [ %22, %19 ], [ %128, %106 ]
  %87 = phi i64 [ 0, %19 ], [ %129, %106 ]
  %88 = icmp eq i64 %23, 0
  br i1 %88, label %100, label %89

89:                                               ; preds = %85, %89
  %90 = phi double [ %96, %89 ], [ %86, %85 ]
  %91 = phi i64 [ %97, %89 ], [ %87, %85 ]
  %92 = phi i64 [ %98, %89 ], [ 0, %85 ]
  %93 = getelementptr inbounds double, double* %18, i64 %91
  %94 = load double, double* %93, align 8, !tbaa !26
  %95 = fmul fast double %94, %94
  %96 = fsub fast double %90, %95
  store double %96, double* %21, align 8, !tbaa !26
  %97 = add nuw nsw i64 %91, 1
  %98 = add i64 %92, 1
  %99 = icmp eq i64 %98, %23
  br i1 %99, label %100, label %89, !llvm.loop !30

100:                                              ; preds = %85, %89, %12
  %101 = phi i64 [ 0, %12 ], [ %17, %89 ], [ %17, %85 ]
  %102 = getelementptr inbounds double, double* %7, i64 %13
  %103 = getelementptr inbounds double, double* %102, i64 %101
  %104 = load double, double* %103, align 8, !tbaa !26
  %105 = fcmp fast ogt double %104, 0.000000e+00
  br i1 %105, label %134, label %132

106:                                              ; preds = %106, %25
  %107 = phi double [ %22, %25 ], [ %128, %106 ]
  %108 = phi i64 [ 0, %25 ], [ %129, %106 ]
  %109 = phi i64 [ 0, %25 ], [ %130, %106 ]
  %110 = getelementptr inbounds double, double* %18, i64 %108
  %111 = load double, double* %110, align 8, !tbaa !26
  %112 = fmul fast double %111, %111
  %113 = fsub fast double %107, %112
  store double %113, double* %21, align 8, !tbaa !26
  %114 = or i64 %108, 1
  %115 = getelementptr inbounds double, double* %18, i64 %114
  %116 = load double, double* %115, align 8, !tbaa !26
  %117 = fmul fast double %116, %116
  %118 = fsub fast double %113, %117
  store double %118, double* %21, align 8, !tbaa !26
  %119 = or i64 %108, 2
  %120 = getelementptr inbounds double, double* %18, i64 %119
  %121 = load double, double* %120, align 8, !tbaa !26
  %122 = fmul fast double %121, %121
  %123 = fsub fast double %118, %122
  store double %123, double* %21, align 8, !tbaa !26
  %124 = or i64 %108, 3
  %125 = getelementptr inbounds double, double* %18, i64 %124
  %126 = load double, double* %125, align 8, !tbaa !26
  %127 = fmul fast double %126, %126
  %128 = fsub fast double %123, %127
  store double %128, double* %21, align 8, !tbaa !26
  %129 = add nuw nsw i64 %108, 4
  %130 = add i64 %109, 4
  %131 = icmp eq i64 %130, %26
  br i1 %131, label %85, label %106, !llvm.loop !31

132:                                              ; preds = %100
  %133 = add nuw nsw i64 %13, 1
  br label %251

134:                                              ; preds = %100
  %135 = tail call fast double @llvm.sqrt.f64(double %104) #2
  store double %135, double* %103, align 8, !tbaa !26
  %136 = add nuw nsw i64 %13, 1
  %137 = icmp eq i64 %136, %5
  br i1 %137, label %251, label %12, !llvm.loop !32

138:                                              ; preds = %2
  br i1 %10, label %139, label %251

139:                                              ; preds = %138, %247
  %140 = phi i64 [ %249, %247 ], [ 0, %138 ]
  %141 = icmp eq i64 %140, 0
  br i1 %141, label %221, label %142

142:                                              ; preds = %139
  %143 = getelementptr inbounds double, double* %7, i64 %140
  br label %152

144:                                              ; preds = %179
  %145 = mul nsw i64 %140, %9
  %146 = getelementptr inbounds double, double* %143, i64 %145
  %147 = load double, double* %146, align 8, !tbaa !26
  %148 = and i64 %140, 1
  %149 = icmp eq i64 %140, 1
  br i1 %149, label %211, label %150

150:                                              ; preds = %144
  %151 = and i64 %140, 9223372036854775806
  br label %227

152:                                              ; preds = %179, %142
  %153 = phi i64 [ 0, %142 ], [ %187, %179 ]
  %154 = icmp eq i64 %153, 0
  br i1 %154, label %155, label %157

155:                                              ; preds = %152
  %156 = load double, double* %143, align 8, !tbaa !26
  br label %179

157:                                              ; preds = %152
  %158 = getelementptr inbounds double, double* %7, i64 %153
  %159 = mul nsw i64 %153, %9
  %160 = getelementptr inbounds double, double* %143, i64 %159
  %161 = load double, double* %160, align 8, !tbaa !26
  %162 = and i64 %153, 1
  %163 = icmp eq i64 %153, 1
  br i1 %163, label %166, label %164

164:                                              ; preds = %157
  %165 = and i64 %153, 9223372036854775806
  br label %189

166:                                              ; preds = %189, %157
  %167 = phi double [ undef, %157 ], [ %207, %189 ]
  %168 = phi double [ %161, %157 ], [ %207, %189 ]
  %169 = phi i64 [ 0, %157 ], [ %208, %189 ]
  %170 = icmp eq i64 %162, 0
  br i1 %170, label %179, label %171

171:                                              ; preds = %166
  %172 = mul nsw i64 %169, %9
  %173 = getelementptr inbounds double, double* %143, i64 %172
  %174 = load double, double* %173, align 8, !tbaa !26
  %175 = getelementptr inbounds double, double* %158, i64 %172
  %176 = load double, double* %175, align 8, !tbaa !26
  %177 = fmul fast double %176, %174
  %178 = fsub fast double %168, %177
  store double %178, double* %160, align 8, !tbaa !26
  br label %179

179:                                              ; preds = %171, %166, %155
  %180 = phi double [ %156, %155 ], [ %167, %166 ], [ %178, %171 ]
  %181 = phi i64 [ 0, %155 ], [ %159, %166 ], [ %159, %171 ]
  %182 = getelementptr inbounds double, double* %7, i64 %153
  %183 = getelementptr inbounds double, double* %182, i64 %181
  %184 = load double, double* %183, align 8, !tbaa !26
  %185 = getelementptr inbounds double, double* %143, i64 %181
  %186 = fdiv fast double %180, %184
  store double %186, double* %185, align 8, !tbaa !26
  %187 = add nuw nsw i64 %153, 1
  %188 = icmp eq i64 %187, %140
  br i1 %188, label %144, label %152, !llvm.loop !33

189:                                              ; preds = %189, %164
  %190 = phi double [ %161, %164 ], [ %207, %189 ]
  %191 = phi i64 [ 0, %164 ], [ %208, %189 ]
  %192 = phi i64 [ 0, %164 ], [ %209, %189 ]
  %193 = mul nsw i64 %191, %9
  %194 = getelementptr inbounds double, double* %143, i64 %193
  %195 = load double, double* %194, align 8, !tbaa !26
  %196 = getelementptr inbounds double, double* %158, i64 %193
  %197 = load double, double* %196, align 8, !tbaa !26
  %198 = fmul fast double %197, %195
  %199 = fsub fast double %190, %198
  store double %199, double* %160, align 8, !tbaa !26
  %200 = or i64 %191, 1
  %201 = mul nsw i64 %200, %9
  %202 = getelementptr inbounds double, double* %143, i64 %201
  %203 = load double, double* %202, align 8, !tbaa !26
  %204 = getelementptr inbounds double, double* %158, i64 %201
  %205 = load double, double* %204, align 8, !tbaa !26
  %206 = fmul fast double %205, %203
  %207 = fsub fast double %199, %206
  store double %207, double* %160, align 8, !tbaa !26
  %208 = add nuw nsw i64 %191, 2
  %209 = add i64 %192, 2
  %210 = icmp eq i64 %209, %165
  br i1 %210, label %166, label %189, !llvm.loop !34

211:                                              ; preds = %227, %144
  %212 = phi double [ %147, %144 ], [ %241, %227 ]
  %213 = phi i64 [ 0, %144 ], [ %242, %227 ]
  %214 = icmp eq i64 %148, 0
  br i1 %214, label %221, label %215

215:                                              ; preds = %211
  %216 = mul nsw i64 %213, %9
  %217 = getelementptr inbounds double, double* %143, i64 %216
  %218 = load double, double* %217, align 8, !tbaa !26
  %219 = fmul fast double %218, %218
  %220 = fsub fast double %212, %219
  store double %220, double* %146, align 8, !tbaa !26
  br label %221

221:                                              ; preds = %215, %211, %139
  %222 = phi i64 [ 0, %139 ], [ %145, %211 ], [ %145, %215 ]
  %223 = getelementptr inbounds double, double* %7, i64 %140
  %224 = getelementptr inbounds double, double* %223, i64 %222
  %225 = load double, double* %224, align 8, !tbaa !26
  %226 = fcmp fast ogt double %225, 0.000000e+00
  br i1 %226, label %247, label %245

227:                                              ; preds = %227, %150
  %228 = phi double [ %147, %150 ], [ %241, %227 ]
  %229 = phi i64 [ 0, %150 ], [ %242, %227 ]
  %230 = phi i64 [ 0, %150 ], [ %243, %227 ]
  %231 = mul nsw i64 %229, %9
  %232 = getelementptr inbounds double, double* %143, i64 %231
  %233 = load double, double* %232, align 8, !tbaa !26
  %234 = fmul fast double %233, %233
  %235 = fsub fast double %228, %234
  store double %235, double* %146, align 8, !tbaa !26
  %236 = or i64 %229, 1
  %237 = mul nsw i64 %236, %9
  %238 = getelementptr inbounds double, double* %143, i64 %237
  %239 = load double, double* %238, align 8, !tbaa !26
  %240 = fmul fast double %239, %239
  %241 = fsub fast double %235, %240
  store double %241, double* %146, align 8, !tbaa !26
  %242 = add nuw nsw i64 %229, 2
  %243 = add i64 %230, 2
  %244 = icmp eq i64 %243, %151
  br i1 %244, label %211, label %227, !llvm.loop !35

245:                                              ; preds = %221
  %246 = add nuw nsw i64 %140, 1
  br label %251

247:                                              ; preds = %221
  %248 = tail call fast double @llvm.sqrt.f64(double %225) #2
  store double %248, double* %224, align 8, !tbaa !26
  %249 = add nuw nsw i64 %140, 1
  %250 = icmp eq i64 %249, %5
  br i1 %250, label %251, label %139, !llvm.loop !36

251:                                              ; preds = %247, %134, %132, %11, %245, %138
  %252 = phi i64 [ %246, %245 ], [ 0, %138 ], [ %133, %132 ], [ 0, %11 ], [ 0, %134 ], [ 0, %247 ]
  ret i64 %252
}

; Function Attrs: mustprogress nofree nosync nounwind readnone speculatable willreturn
declare double @llvm.sqrt.f64(double) #1

attributes #0 = { mustprogress uwtable "approx-func-fp-math"="true" "denormal-fp-math"="preserve-sign,preserve-sign" "denormal-fp-math-f32"="ieee,ieee" "frame-pointer"="none" "min-legal-vector-width"="0" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" "unsafe-fp-math"="true" }
attributes #1 = { mustprogress nofree nosync nounwind readnone speculatable willreturn }
attributes #2 = { nounwind }

!llvm.linker.options = !{}
!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}
!nvvm.annotations = !{}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"openmp", i32 50}
!2 = !{i32 7, !"PIC Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 1}
!4 = !{!"Debian clang version 14.0.6"}
!5 = !{!6, !10, i64 8}
!6 = !{!"_ZTSN7hotloop7kernels6MatrixIfEE", !7, i64 0, !10, i64 8, !10, i64 16, !10, i64 24}
!7 = !{!"any pointer", !8, i64 0}
!8 = !{!"omnipotent char", !9, i64 0}
!9 = !{!"Simple C++ TBAA"}
!10 = !{!"long", !8, i64 0}
!11 = !{!12, !12, i64 0}
!12 = !{!"float", !8, i64 0}
!13 = distinct !{!13, !14}
!14 = !{!"llvm.loop.mustprogress"}
!15 = distinct !{!15, !14}
!16 = distinct !{!16, !17}
!17 = !{!"llvm.loop.unroll.disable"}
!18 = distinct !{!18, !14}
!19 = distinct !{!19, !14}
!20 = distinct !{!20, !14}
!21 = distinct !{!21, !14}
!22 = distinct !{!22, !14}
!23 = distinct !{!23, !14}
!24 = !{!25, !10, i64 8}
!25 = !{!"_ZTSN7hotloop7kernels6MatrixIdEE", !7, i64 0, !10, i64 8, !10, i64 16, !10, i64 24}
!26 = !{!27, !27, i64 0}
!27 = !{!"double", !8, i64 0}
!28 = distinct !{!28, !14}
!29 = distinct !{!29, !14}
!30 = distinct !{!30, !17}
!31 = distinct !{!31, !14}
!32 = distinct !{!32, !14}
!33 = distinct !{!33, !14}
!34 = distinct !{!34, !14}
!35 = distinct !{!35, !14}
!36 = distinct !{!36, !14}
