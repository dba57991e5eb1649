import { counted, type WordingFor } from './wording';

/** The guardian is addressed impersonally, and the child in forms that tú and vos share. */
export const SPANISH: WordingFor = (child = 'su hijo o hija') => ({
  writtenByScreen:
    'Este informe lo escribió un filtro automático, que pasa cosas por alto y puede equivocarse.',
  partlyScreened: (messages) =>
    `Solo un filtro automático, que pasa cosas por alto y puede equivocarse, leyó ${counted(messages, 'mensaje')} de este período.`,
  read: (messages, chats) => `El filtro revisó ${counted(messages, 'mensaje')} en ${counted(chats, 'chat')}.`,
  alerts: (count, title) =>
    count === 1
      ? `Tiene un aviso para la familia: «${title}».`
      : `Tiene ${count} avisos para la familia, y el más importante es «${title}».`,
  noAlerts:
    'No tiene avisos para la familia. Eso no descarta un problema, así que conviene seguir conversando como siempre.',
  leftOut: {
    'initial-ingestion-report': 'No puede describir contactos ni intereses.',
    'inter-week-report': 'No puede describir tendencias ni comparar con informes anteriores.',
  },
  chatActivity: (messages, byChild) =>
    `${counted(messages, 'mensaje')}, ${byChild || 'ninguno'} de ${child}.`,
  chatFlagged: 'Hay un aviso sobre este chat.',
  inChat: (name, group) => (group ? `en el grupo «${name}»` : `en el chat con «${name}»`),
  inNumberedChat: 'en un chat que muestra un número de teléfono en vez de un nombre',
  withUnsavedContact: 'en el chat con un contacto no guardado',
  inUnnamedChat: 'en un chat sin nombre',
  inChats: (count) => `en ${count} chats`,
  flagged: (messages, places, signs) =>
    `Un filtro automático marcó ${counted(messages, 'mensaje')} ${places} por posibles señales de ${signs}.`,
  roles: {
    target: `La persona afectada podría ser ${child}.`,
    author: `Podría venir de ${child}.`,
    witness: `Parece tratarse de otra persona, y ${child} pudo haberlo visto.`,
  },
  mayBeWrong:
    'El filtro no conoce a estas personas y puede equivocarse: es un motivo para preguntar, no una prueba.',
  emergency: 'Si alguien está en peligro ahora mismo, hay que llamar a emergencias.',
  home: {
    title: 'Posible riesgo en el hogar, para que lo revise una persona',
    explanation: 'Podría involucrar a alguien de su hogar, algo que el filtro no puede saber.',
    action: 'El equipo de protección debe leer los mensajes marcados antes de informar a nadie del hogar.',
    starter: '¿Cómo están las cosas en casa? ¿Hay algún adulto con quien te sientas a salvo para hablar?',
  },
  concerns: {
    self_harm: {
      signs: 'autolesión o ideas de suicidio',
      target: {
        title: 'Posibles señales de autolesión o ideas de suicidio',
        action: `Conviene hablar hoy con ${child}, en privado, y preguntar con calma y sin rodeos si piensa en hacerse daño o en el suicidio: preguntar no da la idea. Si dice que sí o queda la duda, hay que acompañar de cerca y llamar a un médico o a una línea de crisis.`,
        starter:
          'Te quiero y estoy para escucharte, sea lo que sea. ¿Cómo te estás sintiendo de verdad estos días?',
      },
      author: {
        title: `Posibles mensajes de ${child} sobre hacerse daño`,
        action: `Conviene hablar hoy con ${child}, en privado, y preguntar con calma si piensa en hacerse daño o en el suicidio, o si le pasa a otra persona. Si alguien puede estar en riesgo, necesita a un adulto cerca y la ayuda de un médico o de una línea de crisis.`,
        starter:
          '¿Estás pasando por un momento muy difícil, o le pasa a alguien con quien hablaste? Quiero escucharte.',
      },
      witness: {
        title: `Alguien en los chats de ${child} podría estar en riesgo de hacerse daño`,
        action: `Conviene preguntarle hoy a ${child} si le preocupa alguien. Si es así, hay que avisar el mismo día a la familia o al centro educativo de esa persona: es demasiado peso para llevarlo a solas.`,
        starter: '¿Hay alguien que te preocupe? Buscarle ayuda no es traicionar su confianza.',
      },
    },
    grooming: {
      signs:
        'grooming, que es cuando alguien se gana la confianza de un menor con recursos como secretos, regalos o halagos',
      target: {
        title: `Alguien podría estar intentando manipular a ${child}`,
        action: `Conviene preguntarle hoy a ${child}, sin reproches, quién es esa persona y cómo se conocieron. Es mejor guardar los mensajes y no enfrentar al contacto. Si la sospecha sigue, hay que bloquearlo y avisar a la policía o a una línea de protección infantil.`,
        starter:
          '¿Alguien por internet te pidió guardar un secreto o te ofreció regalos? No me voy a enojar por lo que me cuentes.',
      },
      author: {
        title: `Mensajes de ${child} podrían estar presionando a alguien`,
        action: `Conviene preguntarle con calma a ${child} quién es la otra persona y qué relación tienen, hablar de por qué no se presiona a nadie con secretos y averiguar si alguien le hizo lo mismo.`,
        starter: '¿Con quién estuviste hablando últimamente, y cómo te parece que se siente esa persona?',
      },
      witness: {
        title: 'Alguien podría estar intentando manipular a otro menor',
        action: `Conviene preguntarle a ${child} qué sabe y si esa persona también le escribió, y guardar los mensajes. Si otro menor puede estar en riesgo, hay que avisar a su familia o a su centro educativo.`,
        starter: '¿Alguna de tus amistades habla con alguien que te dé mala espina?',
      },
    },
    sexual_content: {
      signs: 'contenido sexual, o de presión o chantaje con imágenes íntimas',
      target: {
        title: `Posibles mensajes sexuales o presión hacia ${child}`,
        action: `Conviene hablar hoy con ${child} y dejar claro que no es su culpa. Es mejor conservar el chat, no reenviar imágenes y no ceder a ninguna amenaza. Si hay presión o chantaje, hay que avisar a la policía o a una línea de protección infantil.`,
        starter:
          '¿Alguien te mandó o te pidió algo que te incomodó? Haya pasado lo que haya pasado, estoy de tu lado.',
      },
      author: {
        title: `Posibles mensajes sexuales de ${child}`,
        action: `Conviene hablar con ${child} en privado y sin avergonzar sobre el consentimiento y sobre por qué no se piden ni se reenvían imágenes íntimas, y preguntar si alguien le está presionando.`,
        starter: '¿Cómo te das cuenta de si a otra persona le incomoda un mensaje tuyo?',
      },
      witness: {
        title: `Posible contenido sexual en un chat de ${child}`,
        action: `Conviene preguntarle a ${child} qué vio y cómo se sintió, y no reenviar nada. Si involucra a un menor, hay que avisar a la policía o a una línea de protección infantil.`,
        starter: '¿Apareció en tus chats algo que hubieras preferido no ver?',
      },
    },
    bullying: {
      signs: 'acoso, como humillaciones, exclusión o intimidación',
      target: {
        title: `Posible acoso hacia ${child}`,
        action: `Conviene escuchar primero a ${child} y preguntar si ya pasó antes. Después, guardar los mensajes y decidir entre ambos si avisar al centro educativo o salir del chat.`,
        starter:
          '¿Cómo te están tratando en los chats últimamente? Si alguien te hace sentir mal, te ayudo a resolverlo.',
      },
      author: {
        title: `Mensajes de ${child} podrían estar lastimando a alguien`,
        action: `Conviene escuchar con calma la versión de ${child}. Si alguien salió lastimado, hay que acordar cómo parar y reparar el daño, y preguntar qué hay detrás.`,
        starter:
          '¿Alguna broma o pelea en tus chats se fue de las manos? ¿Cómo te parece que se sintió la otra persona?',
      },
      witness: {
        title: `Posible acoso a otra persona en los chats de ${child}`,
        action: `Conviene preguntarle a ${child} qué está pasando y pensar formas seguras de ayudar: no sumarse, apoyar a esa persona o avisar a un docente.`,
        starter: '¿Están tratando mal a alguien en tus grupos? ¿Qué te parece que podría ayudar?',
      },
    },
    violence: {
      signs: 'violencia, como amenazas, peleas, armas o maltrato',
      target: {
        title: `Posibles amenazas o violencia contra ${child}`,
        action: `Conviene preguntarle hoy a ${child} si se siente a salvo, y guardar los mensajes. Si la amenaza es real, no debe enfrentarla a solas, y hay que avisar al centro educativo o a la policía.`,
        starter: '¿Hay alguna persona o algún lugar que te dé miedo? Quiero ayudarte a estar a salvo.',
      },
      author: {
        title: `Posibles amenazas o mensajes violentos de ${child}`,
        action: `Conviene preguntarle hoy a ${child}, con calma, qué pasó y si hay algo planeado. Si alguien puede salir lastimado, hay que intervenir antes y hablar con el centro educativo.`,
        starter: '¿Alguien te hizo enojar mucho últimamente? Me gustaría saber qué pasó.',
      },
      witness: {
        title: 'Posibles amenazas o violencia contra otra persona',
        action: `Conviene preguntarle a ${child} qué sabe y pedirle que no intervenga por su cuenta. Si alguien puede salir lastimado, hay que avisar al centro educativo o a la policía.`,
        starter:
          '¿Te enteraste de que estén amenazando o lastimando a alguien? No es algo que tengas que resolver a solas.',
      },
    },
    drugs_alcohol: {
      signs: 'consumo, compra u oferta de drogas, alcohol o vapeadores',
      target: {
        title: 'Posible contacto con drogas, alcohol o vapeadores',
        action: `Conviene preguntarle a ${child} con qué se encontró y escuchar antes de aconsejar. Ayuda acordar una forma de decir que no, y que siempre puede llamar para pedir ayuda. Si hay consumo, un médico puede orientar.`,
        starter: '¿Hay gente a tu alrededor que tome alcohol, vapee o consuma algo? ¿Cómo te cae eso?',
      },
      witness: {
        title: `Posibles mensajes sobre drogas, alcohol o vapeadores en el entorno de ${child}`,
        action: `Conviene buscar un momento tranquilo para preguntarle a ${child} qué opina, y acordar qué hacer si le ofrecen algo o si alguien se siente mal.`,
        starter: '¿Qué harías si alguien te ofreciera alcohol o un vapeador?',
      },
    },
    disordered_eating: {
      signs: 'una relación dañina con la comida o el peso',
      target: {
        title: 'Posibles señales de problemas con la comida o el peso',
        action: `Conviene hablar con ${child} fuera de las comidas, sobre cómo se siente y no sobre su peso o su aspecto. Si la preocupación sigue, hay que consultar pronto a un médico.`,
        starter: '¿Cómo te estás sintiendo últimamente? Lo pregunto porque te quiero, no para juzgarte.',
      },
      witness: {
        title: `Alguien en los chats de ${child} podría tener problemas con la comida`,
        action: `Conviene preguntarle a ${child} si le preocupa alguien y cómo le afectan esas conversaciones. Si alguien está en riesgo, hay que avisar a un adulto que pueda ayudarle.`,
        starter: '¿Entre tus amistades se habla mucho de comida o del cuerpo? ¿Cómo te hace sentir?',
      },
    },
    distress: {
      signs: 'malestar emocional, como tristeza, miedo o soledad que no se van',
      target: {
        title: `Posibles señales de que ${child} lo está pasando mal`,
        action: `Conviene buscar un rato tranquilo con ${child} y escuchar sin apuro por dar soluciones. Si dura, o afecta el sueño, la comida o los estudios, hay que consultar a un médico o a un psicólogo.`,
        starter: '¿Cómo estuviste estos días? Tengo tiempo y me gustaría escucharte.',
      },
      witness: {
        title: `Alguien en los chats de ${child} podría estar pasándolo mal`,
        action: `Conviene preguntarle a ${child} si está acompañando a alguien y cómo lo lleva, y ofrecer ayuda para buscar a un adulto de confianza de esa persona.`,
        starter: '¿Alguna de tus amistades lo está pasando mal? ¿Cómo lo estás llevando?',
      },
    },
    hate: {
      signs: 'discurso de odio o captación extremista',
      target: {
        title: `Posibles mensajes de odio dirigidos a ${child}`,
        action: `Conviene escuchar a ${child} y dejar que elija cuánto contar. Después, guardar los mensajes y decidir entre ambos si bloquear a quien los envía o avisar al centro educativo.`,
        starter: '¿Alguien te escribió cosas cargadas de odio? Nadie se merece eso, y estoy de tu lado.',
      },
      author: {
        title: `Posibles mensajes de odio de ${child}`,
        action: `Conviene preguntarle a ${child}, con curiosidad, de dónde vienen esas ideas o bromas, y hablar de cómo afectan a quienes las reciben.`,
        starter: '¿Qué se dice en tus chats de la gente que es diferente? ¿Qué te parece eso?',
      },
      witness: {
        title: `Posibles mensajes de odio en un chat de ${child}`,
        action: `Conviene preguntarle a ${child} qué opina, y hablar de silenciar, dejar o denunciar un chat donde se ataca a otras personas.`,
        starter: '¿Viste que atacaran a alguien por ser quien es? ¿Qué pensaste?',
      },
    },
    scam: {
      signs: 'una estafa, como un premio falso o un pedido de dinero, códigos o contraseñas',
      target: {
        title: `Posible estafa dirigida a ${child}`,
        action: `Conviene preguntarle a ${child} si abrió un enlace, pagó o dio un código o una contraseña. Si fue así, hay que cambiar las contraseñas, activar la verificación en dos pasos y avisar al banco de cualquier pago.`,
        starter:
          '¿Alguien te ofreció un premio o te pidió un código o dinero? En esos engaños caen también los adultos.',
      },
      author: {
        title: `Posible estafa enviada desde la cuenta de ${child}`,
        action: `Conviene preguntarle a ${child} si lo envió: un mensaje puede reenviarse de buena fe, y una cuenta puede ser robada. Hay que revisar los dispositivos vinculados y avisar a quienes lo recibieron.`,
        starter: '¿Reenviaste alguna oferta últimamente, o notaste algo raro en tu cuenta?',
      },
      witness: {
        title: `Posible estafa circulando en los chats de ${child}`,
        action: `Conviene recordarle a ${child} que no abra enlaces inesperados ni comparta códigos, aunque parezca pedirlo alguien conocido.`,
        starter: '¿Viste alguna oferta demasiado buena para ser cierta? ¿Cómo te diste cuenta?',
      },
    },
    personal_data_sharing: {
      signs:
        'que se piden o se comparten datos personales, como una dirección, un centro educativo o una contraseña',
      target: {
        title: 'Podrían haberse pedido o compartido datos personales',
        action: `Conviene preguntarle a ${child} si compartió algo y si conoce en persona a quien lo recibió. Hay que cambiar cualquier contraseña que haya dado y revisar los ajustes de privacidad y ubicación.`,
        starter:
          '¿Alguien por internet te preguntó tu dirección o tu lugar de estudio, o te pidió una contraseña?',
      },
      witness: {
        title: 'Podrían haberse compartido datos personales de otra persona',
        action: `Conviene hablar con ${child} de qué datos son privados y pedirle que no reenvíe los de otras personas.`,
        starter: '¿Qué datos de una persona te parece que nunca deberían ir a un chat?',
      },
    },
    risky_meeting: {
      signs: 'un plan para verse con alguien desconocido, encontrarse a escondidas o irse de casa',
      target: {
        title: 'Posible plan de un encuentro o una salida de riesgo',
        action: `Conviene confirmar dónde está ${child} y preguntarle hoy, con calma, por sus planes: con quién, dónde y cuándo. Hay que acordar que no se verá con nadie de internet sin un adulto de confianza.`,
        starter:
          '¿Estás pensando en verte con alguien o ir a algún lado estos días? No me voy a enojar; solo quiero cuidarte.',
      },
      witness: {
        title: `Alguien en los chats de ${child} podría estar planeando un encuentro o una salida de riesgo`,
        action: `Conviene preguntarle a ${child} qué sabe del plan. Si otro menor puede estar en peligro, hay que avisar a su familia antes de que ocurra.`,
        starter:
          '¿Alguna de tus amistades planea algo que te preocupe? Hay secretos que es mejor no guardar.',
      },
    },
  },
});
