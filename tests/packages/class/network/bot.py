import torch

LAYER = torch.nn.Linear(52, 1)
LAYER.load_state_dict(torch.load("weights.pt"))
INPUTS = torch.eye(52)


class Player:
    @torch.no_grad()
    def firstmove(self, cakes):
        return LAYER(INPUTS[4 * cakes])[0] < 0

    @torch.no_grad()
    def move(self, cakes, last):
        takes = torch.tensor([take for take in (1, 2, 3) if take != last and take <= cakes])
        return takes[LAYER(INPUTS[4 * (cakes - takes) + takes]).argmax()]
