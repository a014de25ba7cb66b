// A card as it is drawn: with the marks that the host has yet to confirm.
type HeldCard = View.OwnCard & { marks: number[]; pending: number[]; isToClaim: boolean };

interface Hand {
  session: View.Session;
  name: string;
  cards: HeldCard[];
  call: Label;
  onPress(card: HeldCard, cell: number): void;
}

type PhoneMessage = { tone: string; headline?: string; detail: string };
type PhoneReply = Reply<Answer.GUEST["claim"]>;
type PhoneAsk = OneOf<keyof Ask.GUEST>;
type OutboxEntry = {
  key: string;
  request: PhoneAsk & { game?: number; on?: boolean };
  owner: string;
  wasSent: boolean;
};
