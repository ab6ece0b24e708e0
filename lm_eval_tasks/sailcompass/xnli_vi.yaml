include: [_nli.yaml, _vi.yaml]
task: sailcompass_xnli_vi
eval_data: xnli_vi_test
train_data: xnli_vi_validation
shots: [2459, 2460, 2483]
labels: {1: trung lập, 0: kéo theo, 2: mâu thuẫn}
paper:
  labels: {1: trung lập, 0: kết quả, 2: mâu thuẫn}  # "kết quả" means "result"
