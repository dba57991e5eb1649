import { counted, type WordingFor } from './wording';

export const ENGLISH: WordingFor = (child = 'your child') => ({
  writtenByScreen: 'This report was written by an automatic screen, which misses things and can be wrong.',
  partlyScreened: (messages) =>
    `Only an automatic screen, which misses things and can be wrong, read ${counted(messages, 'message')} of this period.`,
  read: (messages, chats) =>
    `The screen went through ${counted(messages, 'message')} in ${counted(chats, 'chat')}.`,
  alerts: (count, title) =>
    count === 1
      ? `It has one alert for you: “${title}”.`
      : `It has ${count} alerts for you, and the most pressing is “${title}”.`,
  noAlerts: 'It has no alerts for you. That does not rule out a problem, so keep talking as you usually do.',
  leftOut: {
    'initial-ingestion-report': 'It cannot describe contacts or interests.',
    'inter-week-report': 'It cannot describe trends or compare with earlier reports.',
  },
  chatActivity: (messages, byChild) => `${counted(messages, 'message')}, ${byChild || 'none'} from ${child}.`,
  chatFlagged: 'There is an alert about this chat.',
  inChat: (name, group) => (group ? `in the group “${name}”` : `in the chat with “${name}”`),
  inNumberedChat: 'in a chat that shows a phone number instead of a name',
  withUnsavedContact: 'in the chat with an unsaved contact',
  inUnnamedChat: 'in a chat without a name',
  inChats: (count) => `in ${count} chats`,
  flagged: (messages, places, signs) =>
    `An automatic screen flagged ${counted(messages, 'message')} ${places} for possible signs of ${signs}.`,
  roles: {
    target: `The person affected may be ${child}.`,
    author: `It may have come from ${child}.`,
    witness: `It seems to be about someone else, and ${child} may have seen it.`,
  },
  mayBeWrong:
    'The screen does not know these people and can be wrong, so this is a reason to ask, not proof.',
  emergency: 'If anyone is in danger right now, call the emergency services.',
  home: {
    title: 'Possible concern at home, for a person to review',
    explanation: "It might involve someone in the child's home, which the screen cannot tell.",
    action: "Have the safeguarding team read the flagged messages before anyone in the child's home is told.",
    starter: 'How are things at home? Is there an adult you feel safe talking to?',
  },
  concerns: {
    self_harm: {
      signs: 'self-harm or thoughts of suicide',
      target: {
        title: 'Possible signs of self-harm or suicidal thoughts',
        action: `Talk with ${child} today, in private. Ask calmly and directly about thoughts of self-harm or suicide: asking does not put the idea there. If the answer is yes or unclear, stay close and call a doctor or a crisis line.`,
        starter: 'I care about you, and you can tell me anything. How have you really been feeling lately?',
      },
      author: {
        title: `Possible messages from ${child} about self-harm`,
        action: `Talk with ${child} today, in private, and ask calmly whether they or someone else is thinking of self-harm or suicide. If anyone may be, make sure that an adult is with them and call a doctor or a crisis line.`,
        starter: 'Are you, or someone you talk to, going through a very hard time? I want to listen.',
      },
      witness: {
        title: `Someone in ${child}'s chats may be at risk of self-harm`,
        action: `Ask ${child} today whether they are worried about someone. If so, tell that person's family or school the same day: no child should carry this alone.`,
        starter: 'Is there a friend you are worried about? Getting them help is not betraying them.',
      },
    },
    grooming: {
      signs:
        "grooming, in which someone gains a child's trust through things like secrets, gifts or flattery",
      target: {
        title: `Someone may be trying to gain a hold on ${child}`,
        action: `Ask ${child} today, without blame, who this person is and how they met. Keep the messages and do not confront the contact. If the worry holds, block the contact together and tell the police or a child protection line.`,
        starter:
          'Has anyone online asked you to keep a secret, or offered you things? You will not be in trouble for telling me.',
      },
      author: {
        title: `Messages from ${child} may be putting pressure on someone`,
        action: `Ask ${child} calmly who the other person is and how they get on. Talk about why nobody should be pushed into secrets, and ask whether anyone has done that to them.`,
        starter: 'Who have you been talking to lately, and how do you think they feel about it?',
      },
      witness: {
        title: 'Someone may be trying to gain a hold on another child',
        action: `Ask ${child} what they know, and whether the same person has written to them. Keep the messages. If another child may be at risk, tell that child's family or school.`,
        starter: 'Is any friend of yours talking to someone who gives you a bad feeling?',
      },
    },
    sexual_content: {
      signs: 'sexual content, or pressure or blackmail over intimate images',
      target: {
        title: `Possible sexual messages or pressure on ${child}`,
        action: `Talk with ${child} today and make clear that it is not their fault. Keep the chat, forward no image, and give nothing to anyone who makes threats. Report any pressure or blackmail to the police or a child protection line.`,
        starter:
          'Has anyone sent you something, or asked you for something, that made you uncomfortable? Whatever happened, I am on your side.',
      },
      author: {
        title: `Possible sexual messages from ${child}`,
        action: `Talk with ${child} in private, without shaming, about consent and why intimate images must not be asked for or passed on. Ask whether anyone is putting pressure on them.`,
        starter: 'How can you tell whether someone is comfortable with what you send them or ask of them?',
      },
      witness: {
        title: `Possible sexual content in one of ${child}'s chats`,
        action: `Ask ${child} what they saw and how it felt. Nothing should be forwarded. If it involves a minor, tell the police or a child protection line.`,
        starter: 'Has anything turned up in your chats that you would rather not have seen?',
      },
    },
    bullying: {
      signs: 'bullying, such as humiliation, exclusion or intimidation',
      target: {
        title: `Possible bullying of ${child}`,
        action: `Listen to ${child} first, and ask whether it has happened before. Keep the messages, and decide together whether to tell the school or leave the chat.`,
        starter:
          'How are people treating you in your chats lately? If anyone is being unkind, we can work it out together.',
      },
      author: {
        title: `Messages from ${child} may be hurting someone`,
        action: `Hear ${child}'s side calmly. If someone was hurt, agree on how to stop and put it right, and ask what lies behind it.`,
        starter:
          'Has a joke or a quarrel in your chats gone too far lately? How do you think the other person felt?',
      },
      witness: {
        title: `Possible bullying of someone else in ${child}'s chats`,
        action: `Ask ${child} what is going on, and think together about safe ways to help: not joining in, supporting that person, or telling a teacher.`,
        starter: 'Is anyone being picked on in your groups? What do you think would help them?',
      },
    },
    violence: {
      signs: 'violence, such as threats, fights, weapons or mistreatment',
      target: {
        title: `Possible threats or violence against ${child}`,
        action: `Ask ${child} today whether they feel safe. Keep the messages. If there is a real threat, make sure that they do not face it alone, and tell the school or the police.`,
        starter: 'Is there anyone, or any place, that makes you feel afraid? I want to help you be safe.',
      },
      author: {
        title: `Possible threats or talk of violence from ${child}`,
        action: `Ask ${child} calmly today what happened and whether anything is planned. If someone could get hurt, step in beforehand and involve the school.`,
        starter: 'Has someone made you really angry lately? I would like to hear what happened.',
      },
      witness: {
        title: 'Possible threats or violence against someone else',
        action: `Ask ${child} what they know, and ask them not to step in alone. If someone could get hurt, tell the school or the police.`,
        starter:
          'Have you heard about anyone being threatened or hurt? You do not have to deal with it alone.',
      },
    },
    drugs_alcohol: {
      signs: 'drugs, alcohol or vapes being used, bought or offered',
      target: {
        title: 'Possible contact with drugs, alcohol or vapes',
        action: `Ask ${child} what they have come across, and listen before giving advice. Agree on a way to say no, and that they can always call you for help. If there is use, a doctor can advise.`,
        starter: 'Do people around you drink, vape or take things? What is that like for you?',
      },
      witness: {
        title: `Possible talk of drugs, alcohol or vapes around ${child}`,
        action: `Find a relaxed moment to ask ${child} what they think of it, and agree on what to do if they are offered something or a friend is unwell.`,
        starter: 'What would you do if someone offered you a drink or a vape?',
      },
    },
    disordered_eating: {
      signs: 'a harmful relationship with food or weight',
      target: {
        title: 'Possible signs of trouble with food or weight',
        action: `Talk with ${child} away from mealtimes, about feelings and not about weight or looks. If the worry holds, book a visit to the doctor soon.`,
        starter: 'How have you been feeling about yourself lately? I am asking because I care, not to judge.',
      },
      witness: {
        title: `Someone in ${child}'s chats may be struggling with food`,
        action: `Ask ${child} whether they are worried about someone, and how such talk affects them. If a friend is at risk, tell an adult who can help that friend.`,
        starter: 'Do your friends talk much about food or bodies? How does that make you feel?',
      },
    },
    distress: {
      signs: 'distress, such as lasting sadness, fear or loneliness',
      target: {
        title: `Possible signs that ${child} is having a hard time`,
        action: `Make some quiet time with ${child} and listen without rushing to fix things. If it lasts, or affects sleep, meals or school, ask a doctor or a counsellor.`,
        starter: 'How have things been for you lately? I have time, and I would like to listen.',
      },
      witness: {
        title: `Someone in ${child}'s chats may be having a hard time`,
        action: `Ask ${child} whether they are supporting someone and how that feels. Offer to help find an adult whom that person trusts.`,
        starter: 'Is a friend of yours having a hard time? How are you doing with that?',
      },
    },
    hate: {
      signs: 'hate speech or extremist recruiting',
      target: {
        title: `Possible hateful messages aimed at ${child}`,
        action: `Listen to ${child}, and let them choose how much to tell. Keep the messages, and decide together whether to block the sender or tell the school.`,
        starter: 'Has anyone written hateful things to you? Nobody deserves that, and I am on your side.',
      },
      author: {
        title: `Possible hateful messages from ${child}`,
        action: `Ask ${child} with curiosity where such ideas or jokes come from, and talk about how they affect the people they are aimed at.`,
        starter:
          'What do people in your chats say about those who are different from them? What do you think?',
      },
      witness: {
        title: `Possible hateful messages in one of ${child}'s chats`,
        action: `Ask ${child} what they make of it, and talk about muting, leaving or reporting a chat where people are attacked.`,
        starter: 'Have you seen people being attacked for who they are? What did you think?',
      },
    },
    scam: {
      signs: 'a scam, such as a false prize or a request for money, codes or passwords',
      target: {
        title: `Possible scam aimed at ${child}`,
        action: `Ask ${child} whether they opened a link, paid, or gave a code or password. If so, change the passwords, turn on two-step verification and tell the bank about any payment.`,
        starter:
          'Has anyone offered you a prize, or asked for a code or money? Those tricks fool adults too.',
      },
      author: {
        title: `Possible scam sent from ${child}'s account`,
        action: `Ask ${child} whether they sent it: a message may be forwarded in good faith, and an account may be stolen. Check the account's linked devices, and warn those who got it.`,
        starter: 'Have you passed on an offer lately, or noticed anything odd about your account?',
      },
      witness: {
        title: `Possible scam going around in ${child}'s chats`,
        action: `Remind ${child} not to open unexpected links or share codes, even when a friend seems to be asking.`,
        starter: 'Have you seen an offer that looked too good to be true? How could you tell?',
      },
    },
    personal_data_sharing: {
      signs: 'personal details being asked for or shared, such as an address, a school or a password',
      target: {
        title: 'Personal details may have been asked for or shared',
        action: `Ask ${child} what was shared, if anything, and whether they know the other person in real life. Change any password that was given out, and go over the privacy and location settings together.`,
        starter: 'Has anyone online asked where you live or go to school, or for a password?',
      },
      witness: {
        title: "Someone else's personal details may have been shared",
        action: `Talk with ${child} about which details are private, and ask them not to pass on anyone else's.`,
        starter: 'Which things about a person do you think should never go into a chat?',
      },
    },
    risky_meeting: {
      signs: 'a plan to meet a stranger, meet in secret or run away',
      target: {
        title: 'Possible plan for a risky meeting or outing',
        action: `Check where ${child} is, and ask calmly today about their plans: with whom, where and when. Agree that nobody known only online is met without a trusted adult.`,
        starter:
          'Are you planning to meet anyone or go anywhere soon? You will not be in trouble; I just want you to be safe.',
      },
      witness: {
        title: `Someone in ${child}'s chats may be planning a risky meeting or outing`,
        action: `Ask ${child} what they know of the plan. If another child may be in danger, tell that child's family before it happens.`,
        starter: 'Is a friend planning something that worries you? Some secrets are too big to keep.',
      },
    },
  },
});
