// A card as it is drawn: with the marks that the host has yet to confirm.
type HeldCard = View.OwnCard & { pending: number[]; isToClaim: boolean };

interface Hand {
  session: View.Session;
  name: string;
  cards: HeldCard[];
  call: Label;
  onPress(card: HeldCard, cell: number): void;
}

type PhoneMessage = { tone: string; headline?: string; detail: string };
type PhoneReply = Reply<View.Claimed>;
type PhoneAsk = Ask & { game?: number; on?: boolean };
type OutboxEntry = { key: string; request: PhoneAsk; owner: string; wasSent: boolean };
