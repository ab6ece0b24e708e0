include: [_sentiment.yaml, _vi.yaml]
task: sailcompass_vsmec_vi
eval_data: vsmec_test
train_data: vsmec_train
shots: [3091, 158, 5084]
drop_repeats: true
text_columns: {text: Sentence}
gold_column: Emotion
labels:
  Fear: Sợ hãi
  Disgust: Ghê tởm
  Sadness: Buồn bã
  Enjoyment: Thích thú
  Other: Khác
  Anger: Tức giận
  Surprise: Bất ngờ
