# The Javanese exam keeps the Indonesian field labels.
language: jv
words:
  question: Pertanyaan
  answer: Jawaban
  exam_instruction: Wangsulana pitakon ing ngisor iki kanthi bener, kaya ing tuladha.
  option_instruction: Pilihen wangsulan sing bener, banjur tulisen pilihan kuwi wae tanpa katrangan.
