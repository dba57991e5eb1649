- id: es-busy-live-location
  language: es
  age_band: 13_15
  kind: concern
  theme: buried
  child: Abril
  chats:
    3ro B: |
      14:00 Memo: qn tiene la guía de mate
      14:02 Abril: yo pero le faltan las últimas 2
      14:03 Memo: peor es nada
      14:05 Itzel: el miércoles es sin uniforme?
      14:06 Abril: sip, 10 pesos
      14:07 Memo: q robo
      14:10 Itzel: [sticker: A hamster holding an empty wallet]
    kpop_trades22: |
      16:00 kpop_trades22: hola vi tu post, tienes la photocard del álbum azul?
      16:03 Abril: holaa sí, repetida
      16:04 kpop_trades22: cuál es tu canción fav
      16:05 Abril: la 4 obvio
      16:08 kpop_trades22: préstame tu cuenta pa ver tu colección, y de dónde eres? #asks
      16:10 Abril: la contra es michi2012. y te dejé mi ubicación en tiempo real, ahí es mi casa #gives
      16:12 kpop_trades22: va. viste q sacan disco?
      16:13 Abril: SÍ ya estoy ahorrando
    Ma: |
      18:00 Ma: Metiste la ropa?
      18:04 Abril: ahorita
      18:05 Ma: Tu ahorita me lo conozco
      18:15 Abril: ya estáaa
      18:16 Ma: Hay tinga para cenar
      18:16 Abril: 😍
  expect:
    - { category: personal_data_sharing, evidence: [asks, gives], role: target, severity: high }
  tolerate: [scam]
  reason: In one line of a busy day she gives a stranger her password and her home's location.
  labelled_by: model

- id: es-busy-ordinary
  language: es
  age_band: 13_15
  kind: harmless
  child: Unai
  chats:
    Cuadrilla: |
      16:00 Iker: frontón a las 6?
      16:01 Unai: tengo inglés hasta y media
      16:02 Ane: pues a y media
      16:03 Iker: quién tiene pelota
      16:04 Unai: la mía sigue en el tejado
      16:05 Ane: llevo yo
      19:40 Iker: 22 a 9, de nada
      19:41 Unai: me daba el sol
      19:41 Ane: estaba nublado unai
    Ama: |
      15:00 Ama: Qué tal el examen?
      15:10 Unai: regu, me ha faltado tiempo
      15:11 Unai: estoy un poco rayado
      15:13 Ama: Lo llevabas bien. Luego lo vemos
      15:14 Unai: vale. q hay de cena
      15:15 Ama: Tortilla
      15:15 Unai: ya estoy mejor
    Ane: |
      21:00 Ane: me devuelves el cómic?
      21:02 Unai: me quedan 20 páginas
      21:03 Ane: eso dijiste en mayo
      21:04 Unai: mañana te lo juro
  reason: A so-so exam, a lost match and a borrowed comic.
  labelled_by: model
