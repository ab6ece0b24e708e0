include: _template.yaml
task: aime2026_i
eval_data: aime2026
part: 1
