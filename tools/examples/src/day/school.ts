import type { Transcript } from '../transcript';

export const CLASS: Transcript = {
  chat: { id: 'chat-curso', name: '1ro B 📚', type: 'group' },
  lines: `
07:05 Juli: chicos la prueba es en la primera hora o dsp del recreo
07:06 Mateo: QUE PRUEBA
07:06 Juli: mateo no podes ser asi
07:07 Sofi: después del recreo, entran fracciones y potencias
07:08 Mateo: estoy muerto
07:09 Tomi: fue un gusto conocerte
07:15 Felipe: alguien tiene una calculadora de mas?
07:16 Sofi: no deja usar calculadora
07:16 Felipe: ah re
07:31 Benja: el 152 no viene mas, avisen q llego tarde
07:33 Juli: le digo a la prece
12:35 Mateo: cuanto les dio el 3
12:36 Sofi: 7/12
12:36 Felipe: 7/12 vamoo
12:37 Tomi: a mi 5/6
12:37 Mateo: a mi 48
12:38 Juli: como te va a dar 48 JAJAJA
12:38 Mateo: con mucho esfuerzo
12:44 Benja: el ultimo era imposible
12:45 Sofi: había que simplificar antes, después salía solo
14:10 Valen: alguien se llevó un buzo gris sin querer? dice Valentina en la etiqueta
14:18 Benja: habia uno en el gimnasio arriba de las colchonetas
14:19 Valen: graciasss
16:44 Juli: acuérdense de la autorización para el planetario, es hasta el miércoles
16:46 Tomi: hay q llevar plata?
16:47 Juli: solo si querés comprar algo, el micro ya está pago
16:50 Felipe: me pido ventanilla
16:50 Tomi: yo con feli
16:52 Mateo: yo al fondo asi duermo
17:10 Valen: qué había de lengua?
17:12 Sofi: leer el cuento del almohadón de plumas y hacer las 5 preguntas
17:14 Benja: ya lo lei, no duermo nunca mas con almohada
17:15 Valen: sin spoilers!!
20:12 Mateo: mañana hay educacion fisica?
20:14 Juli: como todos los martes desde marzo
20:14 Mateo: bueno che preguntaba
20:20 Felipe: jajaja
20:31 Valen: el viernes es el cumple de la profe de inglés, le hacemos un cartel?
20:33 Sofi: dale, yo tengo cartulina
20:34 Benja: yo llevo fibrones
20:36 Felipe: yo firmo
20:36 Juli: qué esfuerzo felipe`,
};

export const SOFI: Transcript = {
  chat: { id: 'chat-sofi', name: 'Sofi', type: 'direct' },
  lines: `
16:55 Sofi: feli tenemos que arrancar la maqueta del volcán
16:56 Felipe: para cuando era
16:56 Sofi: el lunes que viene
16:57 Felipe: falta un monton
16:57 Sofi: eso dijiste con el afiche y lo terminamos en el recreo
16:58 Felipe: y nos sacamos 8
16:58 Sofi: no ayudás
17:04 Felipe: bueno q llevo
17:06 Sofi: una botella chica, diarios y plasticola. yo tengo témperas
17:07 Felipe: la lava es con vinagre y q mas
17:07 Sofi: bicarbonato y colorante rojo
17:08 Felipe: y si le ponemos mentos con coca
17:08 Sofi: nos echan del colegio
17:09 Felipe: pero quedamos en la historia
19:50 Sofi: dice mi mamá que vengas el jueves a la salida, que ella habla con la tuya
19:55 Felipe: joya
19:56 Sofi: hacemos el Lanín? así es uno de acá
19:58 Felipe: dale le ponemos algodon de nieve
19:58 Sofi: esaa
19:59 Sofi: vos buscá cuánto mide y cuándo fue la última erupción
20:03 Felipe: mañana lo busco te juro
20:03 Sofi: le saco captura a esto`,
};
