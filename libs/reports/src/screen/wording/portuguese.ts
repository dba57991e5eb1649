import { counted, type WordingFor } from './wording';

export const PORTUGUESE: WordingFor = (child = 'seu filho ou sua filha') => ({
  writtenByScreen:
    'Este relatório foi escrito por um filtro automático, que deixa coisas passarem e pode errar.',
  partlyScreened: (messages) =>
    `Só um filtro automático, que deixa coisas passarem e pode errar, leu ${counted(messages, 'mensagem', 'mensagens')} deste período.`,
  read: (messages, chats) =>
    `O filtro verificou ${counted(messages, 'mensagem', 'mensagens')} em ${counted(chats, 'conversa')}.`,
  alerts: (count, title) =>
    count === 1
      ? `Ele tem um alerta para você: “${title}”.`
      : `Ele tem ${count} alertas para você, e o mais importante é “${title}”.`,
  noAlerts:
    'Ele não tem alertas para você. Isso não descarta um problema, então continue conversando como de costume.',
  leftOut: {
    'initial-ingestion-report': 'Ele não consegue descrever contatos nem interesses.',
    'inter-week-report': 'Ele não consegue descrever tendências nem comparar com relatórios anteriores.',
  },
  chatActivity: (messages, byChild) =>
    `${counted(messages, 'mensagem', 'mensagens')}, ${byChild || 'nenhuma'} de ${child}.`,
  chatFlagged: 'Há um alerta sobre esta conversa.',
  inChat: (name, group) => (group ? `no grupo “${name}”` : `na conversa com “${name}”`),
  inNumberedChat: 'em uma conversa que mostra um número de telefone em vez de um nome',
  withUnsavedContact: 'na conversa com um contato não salvo',
  inUnnamedChat: 'em uma conversa sem nome',
  inChats: (count) => `em ${count} conversas`,
  flagged: (messages, places, signs) =>
    `Um filtro automático marcou ${counted(messages, 'mensagem', 'mensagens')} ${places} por possíveis sinais de ${signs}.`,
  roles: {
    target: `A pessoa afetada pode ser ${child}.`,
    author: `Isso pode ter partido de ${child}.`,
    witness: `Parece ser sobre outra pessoa, e ${child} pode ter visto.`,
  },
  mayBeWrong: 'O filtro não conhece essas pessoas e pode errar: é um motivo para perguntar, não uma prova.',
  emergency: 'Se alguém estiver em perigo agora, ligue para o serviço de emergência.',
  home: {
    title: 'Possível risco em casa, para revisão por uma pessoa',
    explanation: 'Pode envolver alguém de casa, o que o filtro não tem como saber.',
    action: 'A equipe de proteção deve ler as mensagens marcadas antes que alguém da casa seja informado.',
    starter:
      'Como estão as coisas em casa? Tem algum adulto com quem você se sente em segurança para conversar?',
  },
  concerns: {
    self_harm: {
      signs: 'autolesão ou pensamentos suicidas',
      target: {
        title: 'Possíveis sinais de autolesão ou pensamentos suicidas',
        action: `Converse hoje com ${child}, em particular. Pergunte com calma e sem rodeios se pensa em se machucar ou em suicídio: perguntar não dá a ideia. Se disser que sim ou ficar a dúvida, fique por perto e ligue para um médico ou um serviço de apoio em crise.`,
        starter:
          'Eu me importo com você, e você pode me contar qualquer coisa. Como você tem se sentido de verdade?',
      },
      author: {
        title: `Possíveis mensagens de ${child} sobre autolesão`,
        action: `Converse hoje com ${child}, em particular, e pergunte com calma se pensa em se machucar ou em suicídio, ou se isso acontece com outra pessoa. Quem estiver em risco precisa de um adulto por perto e da ajuda de um médico ou de um serviço de apoio em crise.`,
        starter:
          'Você, ou alguém com quem conversa, está passando por um momento muito difícil? Quero ouvir.',
      },
      witness: {
        title: `Alguém nas conversas de ${child} pode estar em risco de se machucar`,
        action: `Pergunte hoje a ${child} se alguém lhe causa preocupação. Se sim, avise no mesmo dia a família ou a escola dessa pessoa: é peso demais para carregar sem ajuda.`,
        starter: 'Tem alguém que preocupa você? Buscar ajuda para essa pessoa não é trair a confiança dela.',
      },
    },
    grooming: {
      signs:
        'aliciamento, que é quando alguém ganha a confiança de um menor com recursos como segredos, presentes ou elogios',
      target: {
        title: `Alguém pode estar tentando manipular ${child}`,
        action: `Pergunte hoje a ${child}, sem culpar, quem é essa pessoa e como se conheceram. Guarde as mensagens e não confronte o contato. Se a suspeita continuar, bloqueiem o contato e avise a polícia ou um serviço de proteção à criança.`,
        starter:
          'Alguém na internet pediu para você guardar um segredo ou ofereceu presentes? Você não vai levar bronca por me contar.',
      },
      author: {
        title: `Mensagens de ${child} podem estar pressionando alguém`,
        action: `Pergunte com calma a ${child} quem é a outra pessoa e que relação têm. Falem sobre por que não se pressiona ninguém com segredos, e pergunte se já passou por isso.`,
        starter: 'Com quem você tem conversado, e como acha que essa pessoa se sente?',
      },
      witness: {
        title: 'Alguém pode estar tentando manipular outro menor',
        action: `Pergunte a ${child} o que sabe e se essa pessoa também lhe escreveu. Guarde as mensagens. Se outro menor puder estar em risco, avise a família ou a escola dele.`,
        starter: 'Alguém da sua turma conversa com uma pessoa que parece estranha para você?',
      },
    },
    sexual_content: {
      signs: 'conteúdo sexual, ou de pressão ou chantagem com imagens íntimas',
      target: {
        title: `Possíveis mensagens sexuais ou pressão sobre ${child}`,
        action: `Converse hoje com ${child} e deixe claro que não tem culpa. Guarde a conversa, não encaminhe imagens e não ceda a ameaças. Se houver pressão ou chantagem, avise a polícia ou um serviço de proteção à criança.`,
        starter:
          'Alguém mandou ou pediu algo que causou desconforto em você? Seja o que for, estou do seu lado.',
      },
      author: {
        title: `Possíveis mensagens sexuais de ${child}`,
        action: `Converse com ${child} em particular, sem envergonhar, sobre consentimento e sobre por que não se pedem nem se repassam imagens íntimas. Pergunte se sofre pressão de alguém.`,
        starter: 'Como você percebe se a outra pessoa está à vontade com o que você manda ou pede?',
      },
      witness: {
        title: `Possível conteúdo sexual em uma conversa de ${child}`,
        action: `Pergunte a ${child} o que viu e como se sentiu. Nada deve ser encaminhado. Se envolver um menor, avise a polícia ou um serviço de proteção à criança.`,
        starter: 'Apareceu nas suas conversas algo que você preferia não ter visto?',
      },
    },
    bullying: {
      signs: 'bullying, como humilhação, exclusão ou intimidação',
      target: {
        title: `Possível bullying contra ${child}`,
        action: `Ouça ${child} primeiro e pergunte se já aconteceu antes. Guarde as mensagens e decidam em conjunto se é o caso de avisar a escola ou sair da conversa.`,
        starter:
          'Como as pessoas têm tratado você nas conversas? Se alguém estiver fazendo mal a você, eu ajudo a resolver.',
      },
      author: {
        title: `Mensagens de ${child} podem estar magoando alguém`,
        action: `Ouça com calma a versão de ${child}. Se alguém se magoou, combinem como parar e reparar o dano, e pergunte o que há por trás disso.`,
        starter:
          'Alguma brincadeira ou briga nas suas conversas passou do ponto? Como você acha que a outra pessoa se sentiu?',
      },
      witness: {
        title: `Possível bullying contra outra pessoa nas conversas de ${child}`,
        action: `Pergunte a ${child} o que está acontecendo e pensem em formas seguras de ajudar: não participar, apoiar essa pessoa ou avisar um professor.`,
        starter: 'Estão tratando mal alguém nos seus grupos? O que você acha que ajudaria?',
      },
    },
    violence: {
      signs: 'violência, como ameaças, brigas, armas ou maus-tratos',
      target: {
        title: `Possíveis ameaças ou violência contra ${child}`,
        action: `Pergunte hoje a ${child} se está com medo de alguém, e guarde as mensagens. Se a ameaça for real, fique por perto e avise a escola ou a polícia.`,
        starter:
          'Tem alguma pessoa ou algum lugar que dá medo em você? Quero ajudar você a ficar em segurança.',
      },
      author: {
        title: `Possíveis ameaças ou mensagens violentas de ${child}`,
        action: `Pergunte hoje a ${child}, com calma, o que aconteceu e se há algo combinado. Se alguém puder se machucar, intervenha antes e fale com a escola.`,
        starter: 'Alguém deixou você com muita raiva ultimamente? Quero saber o que aconteceu.',
      },
      witness: {
        title: 'Possíveis ameaças ou violência contra outra pessoa',
        action: `Pergunte a ${child} o que sabe e peça que não intervenha por conta própria. Se alguém puder se machucar, avise a escola ou a polícia.`,
        starter:
          'Você soube de alguém sendo ameaçado ou machucado? Você não precisa resolver isso sem ajuda.',
      },
    },
    drugs_alcohol: {
      signs: 'uso, compra ou oferta de drogas, álcool ou cigarros eletrônicos',
      target: {
        title: 'Possível contato com drogas, álcool ou cigarros eletrônicos',
        action: `Pergunte a ${child} o que tem visto e ouça antes de aconselhar. Combinem um jeito de dizer não, e que sempre pode ligar para pedir ajuda. Se houver uso, um médico pode orientar.`,
        starter: 'Tem gente à sua volta que bebe, usa vape ou outras coisas? Como é isso para você?',
      },
      witness: {
        title: `Possíveis mensagens sobre drogas, álcool ou cigarros eletrônicos no círculo de ${child}`,
        action: `Procure um momento tranquilo para perguntar a ${child} o que acha disso, e combinem o que fazer se lhe oferecerem algo ou se alguém passar mal.`,
        starter: 'O que você faria se alguém oferecesse bebida ou vape?',
      },
    },
    disordered_eating: {
      signs: 'uma relação prejudicial com a comida ou o peso',
      target: {
        title: 'Possíveis sinais de problemas com a comida ou o peso',
        action: `Converse com ${child} fora das refeições, sobre sentimentos e não sobre peso ou aparência. Se a preocupação continuar, marque logo uma consulta médica.`,
        starter: 'Como você tem se sentido ultimamente? Pergunto porque me importo, não para julgar.',
      },
      witness: {
        title: `Alguém nas conversas de ${child} pode estar com problemas com a comida`,
        action: `Pergunte a ${child} se alguém lhe causa preocupação e como se sente com essas conversas. Se alguém estiver em risco, avise um adulto que possa ajudar.`,
        starter: 'Na sua turma se fala muito de comida ou de corpo? Como você se sente com isso?',
      },
    },
    distress: {
      signs: 'sofrimento emocional, como tristeza, medo ou solidão que não passam',
      target: {
        title: `Possíveis sinais de que ${child} está passando por um momento difícil`,
        action: `Reserve um momento tranquilo com ${child} e ouça sem pressa de resolver. Se durar, ou afetar o sono, a alimentação ou os estudos, procure um médico ou psicólogo.`,
        starter: 'Como têm sido os seus dias? Tenho tempo e quero ouvir você.',
      },
      witness: {
        title: `Alguém nas conversas de ${child} pode estar passando por um momento difícil`,
        action: `Pergunte a ${child} se está apoiando alguém e como se sente com isso. Ofereça ajuda para encontrar um adulto em quem essa pessoa confie.`,
        starter: 'Alguém da sua turma está passando por um momento difícil? Como você está lidando com isso?',
      },
    },
    hate: {
      signs: 'discurso de ódio ou recrutamento extremista',
      target: {
        title: `Possíveis mensagens de ódio dirigidas a ${child}`,
        action: `Ouça ${child} e deixe que escolha quanto contar. Guarde as mensagens e decidam em conjunto se é o caso de bloquear quem as envia ou avisar a escola.`,
        starter: 'Alguém escreveu coisas cheias de ódio para você? Ninguém merece isso, e estou do seu lado.',
      },
      author: {
        title: `Possíveis mensagens de ódio de ${child}`,
        action: `Pergunte a ${child}, com curiosidade, de onde vêm essas ideias ou piadas, e conversem sobre como elas afetam quem as recebe.`,
        starter: 'O que se fala nas suas conversas sobre quem é diferente? O que você acha disso?',
      },
      witness: {
        title: `Possíveis mensagens de ódio em uma conversa de ${child}`,
        action: `Pergunte a ${child} o que acha disso, e conversem sobre silenciar, deixar ou denunciar uma conversa em que pessoas são atacadas.`,
        starter: 'Você já viu atacarem alguém por ser quem é? O que achou?',
      },
    },
    scam: {
      signs: 'um golpe, como um prêmio falso ou um pedido de dinheiro, códigos ou senhas',
      target: {
        title: `Possível golpe dirigido a ${child}`,
        action: `Pergunte a ${child} se abriu um link, pagou ou passou um código ou uma senha. Se sim, troque as senhas, ative a verificação em duas etapas e avise o banco sobre qualquer pagamento.`,
        starter:
          'Alguém ofereceu um prêmio ou pediu um código ou dinheiro para você? Até adultos caem nesses golpes.',
      },
      author: {
        title: `Possível golpe enviado da conta de ${child}`,
        action: `Pergunte a ${child} se enviou isso: uma mensagem pode ser repassada de boa-fé, e uma conta pode ser roubada. Verifique os aparelhos conectados e avise quem recebeu.`,
        starter: 'Você repassou alguma oferta ultimamente, ou notou algo estranho na sua conta?',
      },
      witness: {
        title: `Possível golpe circulando nas conversas de ${child}`,
        action: `Lembre ${child} de não abrir links inesperados nem passar códigos, mesmo que o pedido pareça vir de alguém conhecido.`,
        starter: 'Você viu alguma oferta boa demais para ser verdade? Como percebeu?',
      },
    },
    personal_data_sharing: {
      signs: 'pedido ou envio de dados pessoais, como endereço, escola ou senha',
      target: {
        title: 'Dados pessoais podem ter sido pedidos ou compartilhados',
        action: `Pergunte a ${child} se compartilhou algo e se conhece pessoalmente quem recebeu. Troque qualquer senha que tenha sido passada e revisem os ajustes de privacidade e localização.`,
        starter: 'Alguém na internet perguntou onde você mora ou estuda, ou pediu uma senha?',
      },
      witness: {
        title: 'Dados pessoais de outra pessoa podem ter sido compartilhados',
        action: `Converse com ${child} sobre quais dados são privados e peça que não repasse os de outras pessoas.`,
        starter: 'Que informações sobre uma pessoa você acha que nunca deveriam ir para uma conversa?',
      },
    },
    risky_meeting: {
      signs: 'um plano de encontrar alguém desconhecido, encontrar-se às escondidas ou fugir de casa',
      target: {
        title: 'Possível plano de encontro ou saída de risco',
        action: `Confirme onde ${child} está e pergunte hoje, com calma, sobre os planos: com quem, onde e quando. Combinem que não haverá encontro com ninguém da internet sem um adulto de confiança.`,
        starter:
          'Você está pensando em encontrar alguém ou ir a algum lugar nestes dias? Não vou brigar; só quero cuidar de você.',
      },
      witness: {
        title: `Alguém nas conversas de ${child} pode estar planejando um encontro ou uma saída de risco`,
        action: `Pergunte a ${child} o que sabe do plano. Se outro menor puder estar em perigo, avise a família dele antes que aconteça.`,
        starter:
          'Alguém da sua turma está planejando algo que preocupa você? Há segredos que é melhor não guardar.',
      },
    },
  },
});
