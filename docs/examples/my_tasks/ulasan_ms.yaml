task: ulasan_ms
class: !function eval_atlas.harness.task.AtlasTask
benchmark: !function eval_atlas.benchmarks.sailcompass.SailCompass
language: ms

sources:
  ulasan:
    file: ulasan.csv  # model-written rows
    rows: 4
    columns: {review: text, sentiment: text}
eval_data: ulasan
to_document: !function eval_atlas.benchmarks.documents.labelled
text_columns: {text: review}
gold_column: sentiment
labels: {good: positif, bad: negatif}

description: "Tentukan sama ada ulasan ini {{labels | join(' atau ')}}."
doc_to_text: "Ulasan: {{text}}\nLabel:"
num_fewshot: 2
shots:
  - {review: Makanannya sangat sedap., sentiment: good}
  - {review: Biliknya kotor dan bising., sentiment: bad}

output_type: multiple_choice
ranking: labels
headline: [exact_match, macro_f1]
metric_list:
  - {metric: exact_match}
  - {metric: macro_f1, aggregation: corpus}
metadata:
  version: 1
