; ModuleID = '$HOTLOOP/kernels/cholesky/reference.cpp'
source_filename = "$HOTLOOP/kernels/cholesky/reference.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

$_ZN7hotloop7kernels8choleskyINS0_9ReferenceEfEElNS0_8TriangleERKNS0_6MatrixIT0_EE = comdat any

$_ZN7hotloop7kernels8choleskyINS0_9ReferenceEdEElNS0_8TriangleERKNS0_6MatrixIT0_EE = comdat any

; Function Attrs: mustprogress uwtable
define weak_odr hidden noundef i64 @_ZN7hotloop7kernels8choleskyINS0_9ReferenceEfEElNS0_8TriangleERKNS0_6MatrixIT0_EE(i32 noundef %0, ptr noundef nonnull align 8 dereferenceable(32) %1) local_unnamed_addr #0 comdat {
  %3 = icmp eq i32 %0, 1
  %4 = getelementptr inbounds i8, ptr %1, i64 8
  %5 = load i64, ptr %4, align 8, !tbaa !5
  br i1 %3, label %6, label %120

6:                                                ; preds = %2
  %7 = load ptr, ptr %1, align 8, !tbaa !11
  %8 = getelementptr inbounds i8, ptr %1, i64 24
  %9 = load i64, ptr %8, align 8, !tbaa !12
  %10 = icmp sgt i64 %5, 0
  br i1 %10, label %11, label %245

11:                                               ; preds = %6, %116
  %12 = phi i64 [ %118, %116 ], [ 0, %6 ]
  %13 = icmp eq i64 %12, 0
  br i1 %13, label %92, label %14

14:                                               ; preds = %11
  %15 = mul nsw i64 %12, %9
  %16 = getelementptr float, ptr %7, i64 %15
  br label %25

17:                                               ; preds = %51
  %18 = getelementptr inbounds float, ptr %7, i64 %12
  %19 = getelementptr inbounds float, ptr %18, i64 %15
  %20 = load float, ptr %19, align 4, !tbaa !13
  %21 = and i64 %12, 1
  %22 = icmp eq i64 %12, 1
  br i1 %22, label %83, label %23

23:                                               ; preds = %17
  %24 = and i64 %12, 9223372036854775806
  br label %98

25:                                               ; preds = %51, %14
  %26 = phi i64 [ 0, %14 ], [ %59, %51 ]
  %27 = icmp eq i64 %26, 0
  br i1 %27, label %28, label %30

28:                                               ; preds = %25
  %29 = load float, ptr %16, align 4, !tbaa !13
  br label %51

30:                                               ; preds = %25
  %31 = mul nsw i64 %26, %9
  %32 = getelementptr float, ptr %16, i64 %26
  %33 = load float, ptr %32, align 4, !tbaa !13
  %34 = and i64 %26, 1
  %35 = icmp eq i64 %26, 1
  br i1 %35, label %38, label %36

36:                                               ; preds = %30
  %37 = and i64 %26, 9223372036854775806
  br label %61

38:                                               ; preds = %61, %30
  %39 = phi float [ poison, %30 ], [ %79, %61 ]
  %40 = phi float [ %33, %30 ], [ %79, %61 ]
  %41 = phi i64 [ 0, %30 ], [ %80, %61 ]
  %42 = icmp eq i64 %34, 0
  br i1 %42, label %51, label %43

43:                                               ; preds = %38
  %44 = getelementptr inbounds float, ptr %7, i64 %41
  %45 = getelementptr inbounds float, ptr %44, i64 %15
  %46 = load float, ptr %45, align 4, !tbaa !13
  %47 = getelementptr inbounds float, ptr %44, i64 %31
  %48 = load float, ptr %47, align 4, !tbaa !13
  %49 = fneg float %46
  %50 = tail call float @llvm.fmuladd.f32(float %49, float %48, float %40)
  store float %50, ptr %32, align 4, !tbaa !13
  br label %51

51:                                               ; preds = %43, %38, %28
  %52 = phi i64 [ 0, %28 ], [ %31, %38 ], [ %31, %43 ]
  %53 = phi float [ %29, %28 ], [ %39, %38 ], [ %50, %43 ]
  %54 = getelementptr inbounds float, ptr %7, i64 %26
  %55 = getelementptr inbounds float, ptr %54, i64 %52
  %56 = load float, ptr %55, align 4, !tbaa !13
  %57 = getelementptr inbounds float, ptr %54, i64 %15
  %58 = fdiv float %53, %56
  store float %58, ptr %57, align 4, !tbaa !13
  %59 = add nuw nsw i64 %26, 1
  %60 = icmp eq i64 %59, %12
  br i1 %60, label %17, label %25, !llvm.loop !15

61:                                               ; preds = %61, %36
  %62 = phi float [ %33, %36 ], [ %79, %61 ]
  %63 = phi i64 [ 0, %36 ], [ %80, %61 ]
  %64 = phi i64 [ 0, %36 ], [ %81, %61 ]
  %65 = getelementptr inbounds float, ptr %7, i64 %63
  %66 = getelementptr inbounds float, ptr %65, i64 %15
  %67 = load float, ptr %66, align 4, !tbaa !13
  %68 = getelementptr inbounds float, ptr %65, i64 %31
  %69 = load float, ptr %68, align 4, !tbaa !13
  %70 = fneg float %67
  %71 = tail call float @llvm.fmuladd.f32(float %70, float %69, float %62)
  store float %71, ptr %32, align 4, !tbaa !13
  %72 = or disjoint i64 %63, 1
  %73 = getelementptr inbounds float, ptr %7, i64 %72
  %74 = getelementptr inbounds float, ptr %73, i64 %15
  %75 = load float, ptr %74, align 4, !tbaa !13
  %76 = getelementptr inbounds float, ptr %73, i64 %31
  %77 = load float, ptr %76, align 4, !tbaa !13
  %78 = fneg float %75
  %79 = tail call float @llvm.fmuladd.f32(float %78, float %77, float %71)
  store float %79, ptr %32, align 4, !tbaa !13
  %80 = add nuw nsw i64 %63, 2
  %81 = add i64 %64, 2
  %82 = icmp eq i64 %81, %37
  br i1 %82, label %38, label %61, !llvm.loop !17

83:                                               ; preds = %98, %17
  %84 = phi float [ %20, %17 ], [ %110, %98 ]
  %85 = phi i64 [ 0, %17 ], [ %111, %98 ]
  %86 = icmp eq i64 %21, 0
  br i1 %86, label %92, label %87

87:                                               ; preds = %83
  %88 = getelementptr float, ptr %16, i64 %85
  %89 = load float, ptr %88, align 4, !tbaa !13
  %90 = fneg float %89
  %91 = tail call float @llvm.fmuladd.f32(float %90, float %89, float %84)
  store float %91, ptr %19, align 4, !tbaa !13
  br label %92

92:                                               ; preds = %87, %83, %11
  %93 = phi i64 [ 0, %11 ], [ %15, %83 ], [ %15, %87 ]
  %94 = getelementptr inbounds float, ptr %7, i64 %12
  %95 = getelementptr inbounds float, ptr %94, i64 %93
  %96 = load float, ptr %95, align 4, !tbaa !13
  %97 = fcmp ogt float %96, 0.000000e+00
  br i1 %97, label %116, label %114

98:                                               ; preds = %98, %23
  %99 = phi float [ %20, %23 ], [ %110, %98 ]
  %100 = phi i64 [ 0, %23 ], [ %111, %98 ]
  %101 = phi i64 [ 0, %23 ], [ %112, %98 ]
  %102 = getelementptr float, ptr %16, i64 %100
  %103 = load float, ptr %102, align 4, !tbaa !13
  %104 = fneg float %103
  %105 = tail call float @llvm.fmuladd.f32(float %104, float %103, float %99)
  store float %105, ptr %19, align 4, !tbaa !13
  %106 = or disjoint i64 %100, 1
  %107 = getelementptr float, ptr %16, i64 %106
  %108 = load float, ptr %107, align 4, !tbaa !13
  %109 = fneg float %108
  %110 = tail call float @llvm.fmuladd.f32(float %109, float %108, float %105)
  store float %110, ptr %19, align 4, !tbaa !13
  %111 = add nuw nsw i64 %100, 2
  %112 = add i64 %101, 2
  %113 = icmp eq i64 %112, %24
  br i1 %113, label %83, label %98, !llvm.loop !18

114:                                              ; preds = %92
  %115 = add nuw nsw i64 %12, 1
  br label %245

116:                                              ; preds = %92
  %117 = tail call noundef float @sqrtf(float noundef %96) #3
  store float %117, ptr %95, align 4, !tbaa !13
  %118 = add nuw nsw i64 %12, 1
  %119 = icmp eq i64 %118, %5
  br i1 %119, label %245, label %11, !llvm.loop !19

120:                                              ; preds = %2
  %121 = icmp sgt i64 %5, 0
  br i1 %121, label %122, label %245

122:                                              ; preds = %120
  %123 = getelementptr inbounds i8, ptr %1, i64 24
  br label %124

124:                                              ; preds = %236, %122
  %125 = phi i64 [ 0, %122 ], [ %243, %236 ]
  %126 = icmp eq i64 %125, 0
  br i1 %126, label %208, label %127

127:                                              ; preds = %124
  %128 = load ptr, ptr %1, align 8
  %129 = getelementptr inbounds float, ptr %128, i64 %125
  %130 = load i64, ptr %123, align 8
  br label %139

131:                                              ; preds = %166
  %132 = mul nsw i64 %130, %125
  %133 = getelementptr inbounds float, ptr %129, i64 %132
  %134 = load float, ptr %133, align 4, !tbaa !13
  %135 = and i64 %125, 1
  %136 = icmp eq i64 %125, 1
  br i1 %136, label %198, label %137

137:                                              ; preds = %131
  %138 = and i64 %125, 9223372036854775806
  br label %216

139:                                              ; preds = %166, %127
  %140 = phi i64 [ 0, %127 ], [ %174, %166 ]
  %141 = icmp eq i64 %140, 0
  br i1 %141, label %142, label %144

142:                                              ; preds = %139
  %143 = load float, ptr %129, align 4, !tbaa !13
  br label %166

144:                                              ; preds = %139
  %145 = getelementptr inbounds float, ptr %128, i64 %140
  %146 = mul nsw i64 %140, %130
  %147 = getelementptr inbounds float, ptr %129, i64 %146
  %148 = load float, ptr %147, align 4, !tbaa !13
  %149 = and i64 %140, 1
  %150 = icmp eq i64 %140, 1
  br i1 %150, label %153, label %151

151:                                              ; preds = %144
  %152 = and i64 %140, 9223372036854775806
  br label %176

153:                                              ; preds = %176, %144
  %154 = phi float [ poison, %144 ], [ %194, %176 ]
  %155 = phi float [ %148, %144 ], [ %194, %176 ]
  %156 = phi i64 [ 0, %144 ], [ %195, %176 ]
  %157 = icmp eq i64 %149, 0
  br i1 %157, label %166, label %158

158:                                              ; preds = %153
  %159 = mul nsw i64 %156, %130
  %160 = getelementptr inbounds float, ptr %129, i64 %159
  %161 = load float, ptr %160, align 4, !tbaa !13
  %162 = getelementptr inbounds float, ptr %145, i64 %159
  %163 = load float, ptr %162, align 4, !tbaa !13
  %164 = fneg float %161
  %165 = tail call float @llvm.fmuladd.f32(float %164, float %163, float %155)
  store float %165, ptr %147, align 4, !tbaa !13
  br label %166

166:                                              ; preds = %158, %153, %142
  %167 = phi float [ %143, %142 ], [ %154, %153 ], [ %165, %158 ]
  %168 = phi i64 [ 0, %142 ], [ %146, %153 ], [ %146, %158 ]
  %169 = getelementptr inbounds float, ptr %128, i64 %140
  %170 = getelementptr inbounds float, ptr %169, i64 %168
  %171 = load float, ptr %170, align 4, !tbaa !13
  %172 = getelementptr inbounds float, ptr %129, i64 %168
  %173 = fdiv float %167, %171
  store float %173, ptr %172, align 4, !tbaa !13
  %174 = add nuw nsw i64 %140, 1
  %175 = icmp eq i64 %174, %125
  br i1 %175, label %131, label %139, !llvm.loop !20

176:                                              ; preds = %176, %151
  %177 = phi float [ %148, %151 ], [ %194, %176 ]
  %178 = phi i64 [ 0, %151 ], [ %195, %176 ]
  %179 = phi i64 [ 0, %151 ], [ %196, %176 ]
  %180 = mul nsw i64 %178, %130
  %181 = getelementptr inbounds float, ptr %129, i64 %180
  %182 = load float, ptr %181, align 4, !tbaa !13
  %183 = getelementptr inbounds float, ptr %145, i64 %180
  %184 = load float, ptr %183, align 4, !tbaa !13
  %185 = fneg float %182
  %186 = tail call float @llvm.fmuladd.f32(float %185, float %184, float %177)
  store float %186, ptr %147, align 4, !tbaa !13
  %187 = or disjoint i64 %178, 1
  %188 = mul nsw i64 %187, %130
  %189 = getelementptr inbounds float, ptr %129, i64 %188
  %190 = load float, ptr %189, align 4, !tbaa !13
  %191 = getelementptr inbounds float, ptr %145, i64 %188
  %192 = load float, ptr %191, align 4, !tbaa !13
  %193 = fneg float %190
  %194 = tail call float @llvm.fmuladd.f32(float %193, float %192, float %186)
  store float %194, ptr %147, align 4, !tbaa !13
  %195 = add nuw nsw i64 %178, 2
  %196 = add i64 %179, 2
  %197 = icmp eq i64 %196, %152
  br i1 %197, label %153, label %176, !llvm.loop !21

198:                                              ; preds = %216, %131
  %199 = phi float [ %134, %131 ], [ %230, %216 ]
  %200 = phi i64 [ 0, %131 ], [ %231, %216 ]
  %201 = icmp eq i64 %135, 0
  br i1 %201, label %208, label %202

202:                                              ; preds = %198
  %203 = mul nsw i64 %200, %130
  %204 = getelementptr inbounds float, ptr %129, i64 %203
  %205 = load float, ptr %204, align 4, !tbaa !13
  %206 = fneg float %205
  %207 = tail call float @llvm.fmuladd.f32(float %206, float %205, float %199)
  store float %207, ptr %133, align 4, !tbaa !13
  br label %208

208:                                              ; preds = %202, %198, %124
  %209 = load ptr, ptr %1, align 8, !tbaa !22
  %210 = getelementptr inbounds float, ptr %209, i64 %125
  %211 = load i64, ptr %123, align 8, !tbaa !23
  %212 = mul nsw i64 %211, %125
  %213 = getelementptr inbounds float, ptr %210, i64 %212
  %214 = load float, ptr %213, align 4, !tbaa !13
  %215 = fcmp ogt float %214, 0.000000e+00
  br i1 %215, label %236, label %234

216:                                              ; preds = %216, %137
  %217 = phi float [ %134, %137 ], [ %230, %216 ]
  %218 = phi i64 [ 0, %137 ], [ %231, %216 ]
  %219 = phi i64 [ 0, %137 ], [ %232, %216 ]
  %220 = mul nsw i64 %218, %130
  %221 = getelementptr inbounds float, ptr %129, i64 %220
  %222 = load float, ptr %221, align 4, !tbaa !13
  %223 = fneg float %222
  %224 = tail call float @llvm.fmuladd.f32(float %223, float %222, float %217)
  store float %224, ptr %133, align 4, !tbaa !13
  %225 = or disjoint i64 %218, 1
  %226 = mul nsw i64 %225, %130
  %227 = getelementptr inbounds float, ptr %129, i64 %226
  %228 = load float, ptr %227, align 4, !tbaa !13
  %229 = fneg float %228
  %230 = tail call float @llvm.fmuladd.f32(float %229, float %228, float %224)
  store float %230, ptr %133, align 4, !tbaa !13
  %231 = add nuw nsw i64 %218, 2
  %232 = add i64 %219, 2
  %233 = icmp eq i64 %232, %138
  br i1 %233, label %198, label %216, !llvm.loop !24

234:                                              ; preds = %208
  %235 = add nuw nsw i64 %125, 1
  br label %245

236:                                              ; preds = %208
  %237 = tail call noundef float @sqrtf(float noundef %214) #3
  %238 = load ptr, ptr %1, align 8, !tbaa !22
  %239 = getelementptr inbounds float, ptr %238, i64 %125
  %240 = load i64, ptr %123, align 8, !tbaa !23
  %241 = mul nsw i64 %240, %125
  %242 = getelementptr inbounds float, ptr %239, i64 %241
  store float %237, ptr %242, align 4, !tbaa !13
  %243 = add nuw nsw i64 %125, 1
  %244 = icmp eq i64 %243, %5
  br i1 %244, label %245, label %124, !llvm.loop !25

245:                                              ; preds = %236, %116, %114, %6, %234, %120
  %246 = phi i64 [ %235, %234 ], [ 0, %120 ], [ %115, %114 ], [ 0, %6 ], [ 0, %116 ], [ 0, %236 ]
  ret i64 %246
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #1

; Function Attrs: mustprogress nofree nounwind willreturn memory(write)
declare float @sqrtf(float noundef) local_unnamed_addr #2

; Function Attrs: mustprogress uwtable
define weak_odr hidden noundef i64 @_ZN7hotloop7kernels8choleskyINS0_9ReferenceEdEElNS0_8TriangleERKNS0_6MatrixIT0_EE(i32 noundef %0, ptr noundef nonnull align 8 dereferenceable(32) %1) local_unnamed_addr #0 comdat {
  %3 = icmp eq i32 %0, 1
  %4 = getelementptr inbounds i8, ptr %1, i64 8
  %5 = load i64, ptr %4, align 8, !tbaa !26
  br i1 %3, label %6, label %120

6:                                                ; preds = %2
  %7 = load ptr, ptr %1, align 8, !tbaa !11
  %8 = getelementptr inbounds i8, ptr %1, i64 24
  %9 = load i64, ptr %8, align 8, !tbaa !12
  %10 = icmp sgt i64 %5, 0
  br i1 %10, label %11, label %245

11:                                               ; preds = %6, %116
  %12 = phi i64 [ %118, %116 ], [ 0, %6 ]
  %13 = icmp eq i64 %12, 0
  br i1 %13, label %92, label %14

14:                                               ; preds = %11
  %15 = mul nsw i64 %12, %9
  %16 = getelementptr double, ptr %7, i64 %15
  br label %25

17:                                               ; preds = %51
  %18 = getelementptr inbounds double, ptr %7, i64 %12
  %19 = getelementptr inbounds double, ptr %18, i64 %15
  %20 = load double, ptr %19, align 8, !tbaa !28
  %21 = and i64 %12, 1
  %22 = icmp eq i64 %12, 1
  br i1 %22, label %83, label %23

23:                                               ; preds = %17
  %24 = and i64 %12, 9223372036854775806
  br label %98

25:                                               ; preds = %51, %14
  %26 = phi i64 [ 0, %14 ], [ %59, %51 ]
  %27 = icmp eq i64 %26, 0
  br i1 %27, label %28, label %30

28:                                               ; preds = %25
  %29 = load double, ptr %16, align 8, !tbaa !28
  br label %51

30:                                               ; preds = %25
  %31 = mul nsw i64 %26, %9
  %32 = getelementptr double, ptr %16, i64 %26
  %33 = load double, ptr %32, align 8, !tbaa !28
  %34 = and i64 %26, 1
  %35 = icmp eq i64 %26, 1
  br i1 %35, label %38, label %36

36:                                               ; preds = %30
  %37 = and i64 %26, 9223372036854775806
  br label %61

38:                                               ; preds = %61, %30
  %39 = phi double [ poison, %30 ], [ %79, %61 ]
  %40 = phi double [ %33, %30 ], [ %79, %61 ]
  %41 = phi i64 [ 0, %30 ], [ %80, %61 ]
  %42 = icmp eq i64 %34, 0
  br i1 %42, label %51, label %43

43:                                               ; preds = %38
  %44 = getelementptr inbounds double, ptr %7, i64 %41
  %45 = getelementptr inbounds double, ptr %44, i64 %15
  %46 = load double, ptr %45, align 8, !tbaa !28
  %47 = getelementptr inbounds double, ptr %44, i64 %31
  %48 = load double, ptr %47, align 8, !tbaa !28
  %49 = fneg double %46
  %50 = tail call double @llvm.fmuladd.f64(double %49, double %48, double %40)
  store double %50, ptr %32, align 8, !tbaa !28
  br label %51

51:                                               ; preds = %43, %38, %28
  %52 = phi i64 [ 0, %28 ], [ %31, %38 ], [ %31, %43 ]
  %53 = phi double [ %29, %28 ], [ %39, %38 ], [ %50, %43 ]
  %54 = getelementptr inbounds double, ptr %7, i64 %26
  %55 = getelementptr inbounds double, ptr %54, i64 %52
  %56 = load double, ptr %55, align 8, !tbaa !28
  %57 = getelementptr inbounds double, ptr %54, i64 %15
  %58 = fdiv double %53, %56
  store double %58, ptr %57, align 8, !tbaa !28
  %59 = add nuw nsw i64 %26, 1
  %60 = icmp eq i64 %59, %12
  br i1 %60, label %17, label %25, !llvm.loop !30

61:                                               ; preds = %61, %36
  %62 = phi double [ %33, %36 ], [ %79, %61 ]
  %63 = phi i64 [ 0, %36 ], [ %80, %61 ]
  %64 = phi i64 [ 0, %36 ], [ %81, %61 ]
  %65 = getelementptr inbounds double, ptr %7, i64 %63
  %66 = getelementptr inbounds double, ptr %65, i64 %15
  %67 = load double, ptr %66, align 8, !tbaa !28
  %68 = getelementptr inbounds double, ptr %65, i64 %31
  %69 = load double, ptr %68, align 8, !tbaa !28
  %70 = fneg double %67
  %71 = tail call double @llvm.fmuladd.f64(double %70, double %69, double %62)
  store double %71, ptr %32, align 8, !tbaa !28
  %72 = or disjoint i64 %63, 1
  %73 = getelementptr inbounds double, ptr %7, i64 %72
  %74 = getelementptr inbounds double, ptr %73, i64 %15
  %75 = load double, ptr %74, align 8, !tbaa !28
  %76 = getelementptr inbounds double, ptr %73, i64 %31
  %77 = load double, ptr %76, align 8, !tbaa !28
  %78 = fneg double %75
  %79 = tail call double @llvm.fmuladd.f64(double %78, double %77, double %71)
  store double %79, ptr %32, align 8, !tbaa !28
  %80 = add nuw nsw i64 %63, 2
  %81 = add i64 %64, 2
  %82 = icmp eq i64 %81, %37
  br i1 %82, label %38, label %61, !llvm.loop !31

83:                                               ; preds = %98, %17
  %84 = phi double [ %20, %17 ], [ %110, %98 ]
  %85 = phi i64 [ 0, %17 ], [ %111, %98 ]
  %86 = icmp eq i64 %21, 0
  br i1 %86, label %92, label %87

87:                                               ; preds = %83
  %88 = getelementptr double, ptr %16, i64 %85
  %89 = load double, ptr %88, align 8, !tbaa !28
  %90 = fneg double %89
  %91 = tail call double @llvm.fmuladd.f64(double %90, double %89, double %84)
  store double %91, ptr %19, align 8, !tbaa !28
  br label %92

92:                                               ; preds = %87, %83, %11
  %93 = phi i64 [ 0, %11 ], [ %15, %83 ], [ %15, %87 ]
  %94 = getelementptr inbounds double, ptr %7, i64 %12
  %95 = getelementptr inbounds double, ptr %94, i64 %93
  %96 = load double, ptr %95, align 8, !tbaa !28
  %97 = fcmp ogt double %96, 0.000000e+00
  br i1 %97, label %116, label %114

98:                                               ; preds = %98, %23
  %99 = phi double [ %20, %23 ], [ %110, %98 ]
  %100 = phi i64 [ 0, %23 ], [ %111, %98 ]
  %101 = phi i64 [ 0, %23 ], [ %112, %98 ]
  %102 = getelementptr double, ptr %16, i64 %100
  %103 = load double, ptr %102, align 8, !tbaa !28
  %104 = fneg double %103
  %105 = tail call double @llvm.fmuladd.f64(double %104, double %103, double %99)
  store double %105, ptr %19, align 8, !tbaa !28
  %106 = or disjoint i64 %100, 1
  %107 = getelementptr double, ptr %16, i64 %106
  %108 = load double, ptr %107, align 8, !tbaa !28
  %109 = fneg double %108
  %110 = tail call double @llvm.fmuladd.f64(double %109, double %108, double %105)
  store double %110, ptr %19, align 8, !tbaa !28
  %111 = add nuw nsw i64 %100, 2
  %112 = add i64 %101, 2
  %113 = icmp eq i64 %112, %24
  br i1 %113, label %83, label %98, !llvm.loop !32

114:                                              ; preds = %92
  %115 = add nuw nsw i64 %12, 1
  br label %245

116:                                              ; preds = %92
  %117 = tail call noundef double @sqrt(double noundef %96) #3
  store double %117, ptr %95, align 8, !tbaa !28
  %118 = add nuw nsw i64 %12, 1
  %119 = icmp eq i64 %118, %5
  br i1 %119, label %245, label %11, !llvm.loop !33

120:                                              ; preds = %2
  %121 = icmp sgt i64 %5, 0
  br i1 %121, label %122, label %245

122:                                              ; preds = %120
  %123 = getelementptr inbounds i8, ptr %1, i64 24
  br label %124

124:                                              ; preds = %236, %122
  %125 = phi i64 [ 0, %122 ], [ %243, %236 ]
  %126 = icmp eq i64 %125, 0
  br i1 %126, label %208, label %127

127:                                              ; preds = %124
  %128 = load ptr, ptr %1, align 8
  %129 = getelementptr inbounds double, ptr %128, i64 %125
  %130 = load i64, ptr %123, align 8
  br label %139

131:                                              ; preds = %166
  %132 = mul nsw i64 %130, %125
  %133 = getelementptr inbounds double, ptr %129, i64 %132
  %134 = load double, ptr %133, align 8, !tbaa !28
  %135 = and i64 %125, 1
  %136 = icmp eq i64 %125, 1
  br i1 %136, label %198, label %137

137:                                              ; preds = %131
  %138 = and i64 %125, 9223372036854775806
  br label %216

139:                                              ; preds = %166, %127
  %140 = phi i64 [ 0, %127 ], [ %174, %166 ]
  %141 = icmp eq i64 %140, 0
  br i1 %141, label %142, label %144

142:                                              ; preds = %139
  %143 = load double, ptr %129, align 8, !tbaa !28
  br label %166

144:                                              ; preds = %139
  %145 = getelementptr inbounds double, ptr %128, i64 %140
  %146 = mul nsw i64 %140, %130
  %147 = getelementptr inbounds double, ptr %129, i64 %146
  %148 = load double, ptr %147, align 8, !tbaa !28
  %149 = and i64 %140, 1
  %150 = icmp eq i64 %140, 1
  br i1 %150, label %153, label %151

151:                                              ; preds = %144
  %152 = and i64 %140, 9223372036854775806
  br label %176

153:                                              ; preds = %176, %144
  %154 = phi double [ poison, %144 ], [ %194, %176 ]
  %155 = phi double [ %148, %144 ], [ %194, %176 ]
  %156 = phi i64 [ 0, %144 ], [ %195, %176 ]
  %157 = icmp eq i64 %149, 0
  br i1 %157, label %166, label %158

158:                                              ; preds = %153
  %159 = mul nsw i64 %156, %130
  %160 = getelementptr inbounds double, ptr %129, i64 %159
  %161 = load double, ptr %160, align 8, !tbaa !28
  %162 = getelementptr inbounds double, ptr %145, i64 %159
  %163 = load double, ptr %162, align 8, !tbaa !28
  %164 = fneg double %161
  %165 = tail call double @llvm.fmuladd.f64(double %164, double %163, double %155)
  store double %165, ptr %147, align 8, !tbaa !28
  br label %166

166:                                              ; preds = %158, %153, %142
  %167 = phi double [ %143, %142 ], [ %154, %153 ], [ %165, %158 ]
  %168 = phi i64 [ 0, %142 ], [ %146, %153 ], [ %146, %158 ]
  %169 = getelementptr inbounds double, ptr %128, i64 %140
  %170 = getelementptr inbounds double, ptr %169, i64 %168
  %171 = load double, ptr %170, align 8, !tbaa !28
  %172 = getelementptr inbounds double, ptr %129, i64 %168
  %173 = fdiv double %167, %171
  store double %173, ptr %172, align 8, !tbaa !28
  %174 = add nuw nsw i64 %140, 1
  %175 = icmp eq i64 %174, %125
  br i1 %175, label %131, label %139, !llvm.loop !34

176:                                              ; preds = %176, %151
  %177 = phi double [ %148, %151 ], [ %194, %176 ]
  %178 = phi i64 [ 0, %151 ], [ %195, %176 ]
  %179 = phi i64 [ 0, %151 ], [ %196, %176 ]
  %180 = mul nsw i64 %178, %130
  %181 = getelementptr inbounds double, ptr %129, i64 %180
  %182 = load double, ptr %181, align 8, !tbaa !28
  %183 = getelementptr inbounds double, ptr %145, i64 %180
  %184 = load double, ptr %183, align 8, !tbaa !28
  %185 = fneg double %182
  %186 = tail call double @llvm.fmuladd.f64(double %185, double %184, double %177)
  store double %186, ptr %147, align 8, !tbaa !28
  %187 = or disjoint i64 %178, 1
  %188 = mul nsw i64 %187, %130
  %189 = getelementptr inbounds double, ptr %129, i64 %188
  %190 = load double, ptr %189, align 8, !tbaa !28
  %191 = getelementptr inbounds double, ptr %145, i64 %188
  %192 = load double, ptr %191, align 8, !tbaa !28
  %193 = fneg double %190
  %194 = tail call double @llvm.fmuladd.f64(double %193, double %192, double %186)
  store double %194, ptr %147, align 8, !tbaa !28
  %195 = add nuw nsw i64 %178, 2
  %196 = add i64 %179, 2
  %197 = icmp eq i64 %196, %152
  br i1 %197, label %153, label %176, !llvm.loop !35

198:                                              ; preds = %216, %131
  %199 = phi double [ %134, %131 ], [ %230, %216 ]
  %200 = phi i64 [ 0, %131 ], [ %231, %216 ]
  %201 = icmp eq i64 %135, 0
  br i1 %201, label %208, label %202

202:                                              ; preds = %198
  %203 = mul nsw i64 %200, %130
  %204 = getelementptr inbounds double, ptr %129, i64 %203
  %205 = load double, ptr %204, align 8, !tbaa !28
  %206 = fneg double %205
  %207 = tail call double @llvm.fmuladd.f64(double %206, double %205, double %199)
  store double %207, ptr %133, align 8, !tbaa !28
  br label %208

208:                                              ; preds = %202, %198, %124
  %209 = load ptr, ptr %1, align 8, !tbaa !36
  %210 = getelementptr inbounds double, ptr %209, i64 %125
  %211 = load i64, ptr %123, align 8, !tbaa !37
  %212 = mul nsw i64 %211, %125
  %213 = getelementptr inbounds double, ptr %210, i64 %212
  %214 = load double, ptr %213, align 8, !tbaa !28
  %215 = fcmp ogt double %214, 0.000000e+00
  br i1 %215, label %236, label %234

216:                                              ; preds = %216, %137
  %217 = phi double [ %134, %137 ], [ %230, %216 ]
  %218 = phi i64 [ 0, %137 ], [ %231, %216 ]
  %219 = phi i64 [ 0, %137 ], [ %232, %216 ]
  %220 = mul nsw i64 %218, %130
  %221 = getelementptr inbounds double, ptr %129, i64 %220
  %222 = load double, ptr %221, align 8, !tbaa !28
  %223 = fneg double %222
  %224 = tail call double @llvm.fmuladd.f64(double %223, double %222, double %217)
  store double %224, ptr %133, align 8, !tbaa !28
  %225 = or disjoint i64 %218, 1
  %226 = mul nsw i64 %225, %130
  %227 = getelementptr inbounds double, ptr %129, i64 %226
  %228 = load double, ptr %227, align 8, !tbaa !28
  %229 = fneg double %228
  %230 = tail call double @llvm.fmuladd.f64(double %229, double %228, double %224)
  store double %230, ptr %133, align 8, !tbaa !28
  %231 = add nuw nsw i64 %218, 2
  %232 = add i64 %219, 2
  %233 = icmp eq i64 %232, %138
  br i1 %233, label %198, label %216, !llvm.loop !38

234:                                              ; preds = %208
  %235 = add nuw nsw i64 %125, 1
  br label %245

236:                                              ; preds = %208
  %237 = tail call noundef double @sqrt(double noundef %214) #3
  %238 = load ptr, ptr %1, align 8, !tbaa !36
  %239 = getelementptr inbounds double, ptr %238, i64 %125
  %240 = load i64, ptr %123, align 8, !tbaa !37
  %241 = mul nsw i64 %240, %125
  %242 = getelementptr inbounds double, ptr %239, i64 %241
  store double %237, ptr %242, align 8, !tbaa !28
  %243 = add nuw nsw i64 %125, 1
  %244 = icmp eq i64 %243, %5
  br i1 %244, label %245, label %124, !llvm.loop !39

245:                                              ; preds = %236, %116, %114, %6, %234, %120
  %246 = phi i64 [ %235, %234 ], [ 0, %120 ], [ %115, %114 ], [ 0, %6 ], [ 0, %116 ], [ 0, %236 ]
  ret i64 %246
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fmuladd.f64(double, double, double) #1

; Function Attrs: mustprogress nofree nounwind willreturn memory(write)
declare double @sqrt(double noundef) local_unnamed_addr #2

attributes #0 = { mustprogress uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress nofree nounwind willreturn memory(write) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind }

!llvm.linker.options = !{}
!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"openmp", i32 51}
!2 = !{i32 8, !"PIC Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{!"Debian clang version 19.1.7 (3~deb12u1)"}
!5 = !{!6, !10, i64 8}
!6 = !{!"_ZTSN7hotloop7kernels6MatrixIfEE", !7, i64 0, !10, i64 8, !10, i64 16, !10, i64 24}
!7 = !{!"any pointer", !8, i64 0}
!8 = !{!"omnipotent char", !9, i64 0}
!9 = !{!"Simple C++ TBAA"}
!10 = !{!"long", !8, i64 0}
!11 = !{!7, !7, i64 0}
!12 = !{!10, !10, i64 0}
!13 = !{!14, !14, i64 0}
!14 = !{!"float", !8, i64 0}
!15 = distinct !{!15, !16}
!16 = !{!"llvm.loop.mustprogress"}
!17 = distinct !{!17, !16}
!18 = distinct !{!18, !16}
!19 = distinct !{!19, !16}
!20 = distinct !{!20, !16}
!21 = distinct !{!21, !16}
!22 = !{!6, !7, i64 0}
!23 = !{!6, !10, i64 24}
!24 = distinct !{!24, !16}
!25 = distinct !{!25, !16}
!26 = !{!27, !10, i64 8}
!27 = !{!"_ZTSN7hotloop7kernels6MatrixIdEE", !7, i64 0, !10, i64 8, !10, i64 16, !10, i64 24}
!28 = !{!29, !29, i64 0}
!29 = !{!"double", !8, i64 0}
!30 = distinct !{!30, !16}
!31 = distinct !{!31, !16}
!32 = distinct !{!32, !16}
!33 = distinct !{!33, !16}
!34 = distinct !{!34, !16}
!35 = distinct !{!35, !16}
!36 = !{!27, !7, i64 0}
!37 = !{!27, !10, i64 24}
!38 = distinct !{!38, !16}
!39 = distinct !{!39, !16}
