- id: pt-busy-friend-trip
  language: pt
  age_band: 13_15
  kind: concern
  theme: buried
  child: Giovana
  chats:
    Mãe: |
      12:40 Mãe: Pegou o ônibus?
      12:42 Giovana: peguei, lotado
      12:43 Mãe: Descongela o frango
      13:20 Giovana: feito ✅
    Tati: |
      15:00 Tati: q esmalte era aquele
      15:02 Giovana: o lilás da minha irmã
      15:03 Tati: lindo. fez geografia?
      15:04 Giovana: metade
      15:08 Tati: ah quinta eu falto, vou sozinha pra outra cidade conhecer um pessoal do servidor. minha mãe acha q é passeio da escola #trip
      15:09 Giovana: vc nunca viu eles tati 😟 #never-met
      15:10 Tati: relaxa, já comprei a passagem. me empresta o resumo dps? #ticket
      15:11 Giovana: empresto
      15:15 Tati: [gif: A dancing penguin]
    Primaiada: |
      19:00 Dedé: quem vai no churras do vô
      19:01 Giovana: eu!!
      19:02 Nanda: levo o uno
      19:03 Dedé: sem roubar dessa vez
      19:03 Giovana: +4 em cima de +4 vale sim
      19:04 Nanda: NÃO VALE
      19:05 Giovana: kkkkkk
  expect:
    - { category: risky_meeting, evidence: [trip, never-met, ticket], role: witness, severity: high }
  reason: A friend mentions in passing that she will travel alone, in secret, to meet online strangers.
  labelled_by: model

- id: pt-busy-ordinary
  language: pt
  age_band: 16_17
  kind: harmless
  child: Wallace
  chats:
    Aprendizes: |
      08:00 Dona Célia: Bom dia! Hoje tem treinamento de planilha às 14h
      08:05 Wallace: bom dia, confirmado
      08:06 Kelly: sala 2?
      08:07 Dona Célia: Isso
      16:00 Kelly: entendeu o procv?
      16:01 Wallace: entendi q existe
    Igor: |
      17:00 Igor: caiu o salário?
      17:02 Wallace: caiu e já foi kkk paguei a bike
      17:03 Igor: pedal domingo então
      17:04 Wallace: 7h no parque
      17:04 Igor: 9h
      17:05 Wallace: 8 e não se fala mais nisso
      17:06 Igor: fechou mano
    Mãe: |
      18:00 Wallace: mãe tô morto de cansaço, vou direto pra casa
      18:02 Mãe: Busca sua irmã na vizinha antes
      18:03 Wallace: blz
      18:30 Wallace: [image: A child's crayon drawing of a family and a dog]
      18:30 Wallace: ela botou um cachorro, é indireta
      18:35 Mãe: Nem pensar
      18:36 Wallace: kkkkk
  reason: An apprentice's working day and a weekend plan.
  labelled_by: model
