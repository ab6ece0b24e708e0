# Model-written and model-labelled rows, for trying things out. They are no benchmark.
assin2_test:
  - {premise: Uma menina está regando as flores do quintal, hypothesis: Uma criança está regando plantas, relatedness_score: 4.5, entailment_judgment: 1}
  - {premise: Um pescador está consertando a rede, hypothesis: Um pescador está dormindo no barco, relatedness_score: 2.5, entailment_judgment: 0}
  - {premise: Dois gatos estão deitados no telhado, hypothesis: Há animais no telhado, relatedness_score: 4.0, entailment_judgment: 1}
  - {premise: O padeiro está tirando o pão do forno, hypothesis: Uma banda está tocando na praça, relatedness_score: 1.0, entailment_judgment: 0}
assin2_train:
  - {premise: Um rapaz está pintando o portão de azul, hypothesis: O portão está sendo pintado por um rapaz, relatedness_score: 5.0, entailment_judgment: 1}
  - {premise: Uma senhora está lendo no ônibus, hypothesis: Um cavalo está pastando, relatedness_score: 1.0, entailment_judgment: 0}
  - {premise: Três amigos estão empinando pipa na praia, hypothesis: Há pessoas na praia, relatedness_score: 4.0, entailment_judgment: 1}
  - {premise: Um cozinheiro está lavando o arroz, hypothesis: Um cozinheiro está fritando peixe, relatedness_score: 3.0, entailment_judgment: 0}
  - {premise: Um menino está chutando uma bola, hypothesis: Um menino está escovando os dentes, relatedness_score: 2.0, entailment_judgment: 0}
  - {premise: A professora está apagando a lousa, hypothesis: Alguém está limpando a lousa, relatedness_score: 4.5, entailment_judgment: 1}
bluex:
  - {question: "Qual é a raiz positiva de x² − 9 = 0?", alternatives: [a) 1, b) 3, c) 6, d) 9], answer: B}
  - {question: "Em qual organela ocorre a fotossíntese?", alternatives: [a) Ribossomo, b) Lisossomo, c) Cloroplasto, d) Núcleo], answer: C}
  - {question: "Qual é a unidade de força no Sistema Internacional?", alternatives: [a) Newton, b) Joule, c) Watt, d) Pascal, e) Volt], answer: A}
  - {question: "Em que ano foi proclamada a República no Brasil?", alternatives: [a) 1808, b) 1822, c) 1888, d) 1889, e) 1930], answer: D}
  - {question: "Qual destes elementos é um gás nobre?", alternatives: [a) Cloro, b) Sódio, c) Oxigênio, d) Ferro, e) Argônio], answer: E}
  - {question: "Qual destas palavras é proparoxítona?", alternatives: [a) café, b) lâmpada, c) papel, d) janela], answer: B}
broverbs_history_to_proverb:
  - {input: Lia guardou uma moeda por dia e depois de anos comprou a bicicleta., correct_index: 0, alternatives: &proverbs [De grão em grão a galinha enche o papo, A pressa é inimiga da perfeição, A mentira tem perna curta, A união faz a força, Quem tudo quer tudo perde]}
  - {input: Davi montou a estante correndo e ela desabou no dia seguinte., correct_index: 1, alternatives: *proverbs}
  - {input: Rui disse que estava doente e foi visto pelo chefe na praia., correct_index: 2, alternatives: *proverbs}
  - {input: Sozinho ninguém movia o tronco; juntos os vizinhos liberaram a rua., correct_index: 3, alternatives: *proverbs}
  - {input: Bia apostou o prêmio para tentar dobrá-lo e ficou sem nada., correct_index: 4, alternatives: *proverbs}
broverbs_proverb_to_history:
  - {input: As aparências enganam, correct_index: 0, alternatives: &stories [O restaurante mais feio da rua servia a melhor comida., Ivo levou o guarda-chuva por cautela e escapou do temporal., Ana só terminou os estudos aos setenta anos e ficou feliz., O vizinho vivia fazendo ameaças mas nunca fez nada., Mal a professora saiu e a turma começou a bagunça.]}
  - {input: É melhor prevenir do que remediar, correct_index: 1, alternatives: *stories}
  - {input: Antes tarde do que nunca, correct_index: 2, alternatives: *stories}
  - {input: Cão que ladra não morde, correct_index: 3, alternatives: *stories}
  - {input: Quando o gato sai os ratos fazem a festa, correct_index: 4, alternatives: *stories}
enem_2022:
  - {id: questao_01, question: "Na frase “o vento cantava na janela”, há uma", alternatives: [ironia., hipérbole., personificação., antítese., metonímia.], label: C}
  - {id: questao_50, question: "Qual é a capital de Pernambuco?", alternatives: [Natal, Salvador, Recife, Maceió, Belém], label: C}
  - {id: questao_95, question: "A passagem da água do estado líquido ao gasoso chama-se", alternatives: [fusão., vaporização., condensação., sublimação., solidificação.], label: B}
enem_2023:
  - {id: questao_140, question: "[[placeholder]] Quantos livros foram vendidos nos dois meses?", description: ["Descrição do gráfico: 20 livros vendidos em maio e 30 em junho."], alternatives: ["10", "20", "30", "40", "50"], label: E}
  - {id: questao_02, question: "Um texto que ensina a preparar um bolo pertence ao gênero", alternatives: [receita., crônica., notícia., soneto., editorial.], label: A}
enem_2024:
  - {id: questao_51, question: "Qual bioma predomina no sertão nordestino?", alternatives: [Pampa, Pantanal, Amazônia, Caatinga, Mata Atlântica], label: D}
  - {id: questao_96, question: "Qual destas fontes de energia é renovável?", alternatives: [Carvão, Eólica, Petróleo, Gás natural, Urânio], label: B}
  - {id: questao_141, question: "Uma camisa de 80 reais teve desconto de 25%. Qual é o novo preço, em reais?", alternatives: ["20", "55", "60", "65", "75"], label: C}
faquad_dev:
  - {context: &library A biblioteca do campus abre às oito horas. Cada estudante pode retirar até cinco livros por duas semanas., question: "Quantos livros cada estudante pode retirar?", answers: [até cinco livros, cinco]}
  - {context: *library, question: "A que horas a biblioteca abre?", answers: [às oito horas, oito horas]}
faquad_train:
  - {context: A matrícula é feita na secretaria durante o mês de fevereiro., question: "Onde é feita a matrícula?", answers: [na secretaria]}
  - {context: O estágio obrigatório dura seis meses e exige um relatório final., question: "Quanto dura o estágio?", answers: [seis meses]}
  - {context: As bolsas de monitoria são concedidas pelo colegiado do curso., question: "Quem concede as bolsas?", answers: [colegiado do curso]}
hatebr:
  - {comentario: Você é um idiota completo., label_final: 1}
  - {comentario: "Cala a boca, seu imbecil!", label_final: 1}
  - {comentario: Que sujeito nojento e burro., label_final: 1}
  - {comentario: Bando de vagabundos inúteis., label_final: 1}
  - {comentario: Parabéns pelo trabalho!, label_final: 0}
  - {comentario: "Discordo da proposta, mas respeito sua opinião.", label_final: 0}
  - {comentario: "Quando será a próxima reunião?", label_final: 0}
  - {comentario: A praça ficou muito bonita., label_final: 0}
inferbr_test:
  - {premise: Uma mulher nada sozinha no lago., hypothesis: Não há ninguém no lago., label: 0}
  - {premise: Um homem vende cocos na praia., hypothesis: Alguém trabalha ao ar livre., label: 1}
  - {premise: Uma criança desenha uma casa., hypothesis: O desenho é um presente para a avó., label: 2}
inferbr_train:
  - {premise: O cachorro dorme no sofá., hypothesis: O cachorro corre no parque., label: 0}
  - {premise: Duas moças tocam violão., hypothesis: Há pessoas fazendo música., label: 1}
  - {premise: Um senhor espera o trem., hypothesis: O senhor vai visitar o filho., label: 2}
