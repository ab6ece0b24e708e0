include: [_exam.yaml, _jv.yaml]
task: sailcompass_m3exam_jv
eval_data: m3exam_jv_test
train_data: m3exam_jv_dev
shots: [0, 1, 4]
