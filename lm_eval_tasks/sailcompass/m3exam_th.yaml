include: [_exam.yaml, _th.yaml]
task: sailcompass_m3exam_th
eval_data: m3exam_th_test
train_data: m3exam_th_dev
shots: [14, 15, 20]
markers: "12345678"
