include: [_nli.yaml, _th.yaml]
task: sailcompass_xnli_th
eval_data: xnli_th_test
train_data: xnli_th_validation
shots: [2459, 2460, 2483]
labels: {1: เป็นกลาง, 0: นำไปสู่, 2: ขัดแย้ง}
paper:
  words: {premise: สถานที่}  # means "place"
