"""Says where a brush map's text and a DOOM level's lumps are solid. It shares nothing with the
converter: brushes are tested plane by plane, and the level by casting rays at its lines."""

import re

import numpy

from wad_writer import NO_SIDE, unpack

FACE = re.compile(r"^\( (.*) \) \( (.*) \) \( (.*) \) (\S+)", re.M)


def entities(text):
    """Each as its keys and its text."""
    return [(dict(re.findall(r'^"(.*)" "(.*)"$', part.split("// brush", 1)[0], re.M)), part)
            for part in text.split("// entity ")[1:]]


class Prisms:
    """Upright brushes, each written as its sides in order, its top and its bottom."""

    def __init__(self, text):
        blocks = text.split("// brush ")[1:]
        counts = numpy.array([block.count("\n(") for block in blocks])
        faces = FACE.findall(text)
        self.textures = {face[3] for face in faces}
        # As integers, so a plane through any other point fails here.
        words = " ".join(" ".join(face[:3]) for face in faces).split()
        points = numpy.array(list(map(int, words)), dtype=float).reshape(-1, 3, 3)
        normals = numpy.cross(points[:, 0] - points[:, 1], points[:, 2] - points[:, 1])
        normals /= numpy.linalg.norm(normals, axis=1)[:, None]
        distances = (normals * points[:, 1]).sum(axis=1)
        ends = counts.cumsum()
        assert (normals[ends - 2, 2] == 1).all() and (normals[ends - 1, 2] == -1).all()
        self.top, self.bottom = distances[ends - 2], -distances[ends - 1]

        upright = normals[:, 2] == 0
        self.normals, self.distances = normals[upright, :2], distances[upright]
        self.counts = counts - 2
        self.firsts = self.counts.cumsum() - self.counts
        assert self.counts.sum() == upright.sum() and self.counts.min() >= 3
        self.next = numpy.arange(len(self.normals)) + 1
        self.next[self.firsts + self.counts - 1] = self.firsts
        self.corners = numpy.linalg.solve(
            numpy.stack([self.normals, self.normals[self.next]], axis=1),
            numpy.stack([self.distances, self.distances[self.next]], axis=1)[..., None])[..., 0]
        self.low = numpy.minimum.reduceat(self.corners, self.firsts)
        self.high = numpy.maximum.reduceat(self.corners, self.firsts)

    def edge_lengths(self):
        """Negative where a face does not touch its brush."""
        run, normals = self.corners[self.next] - self.corners, self.normals[self.next]
        return run[:, 0] * normals[:, 1] - run[:, 1] * normals[:, 0]

    def areas(self):
        return numpy.add.reduceat(self.edge_lengths() * self.distances[self.next], self.firsts) / 2

    def widths(self):
        """A lower bound: twice the area over the perimeter."""
        return 2 * self.areas() / numpy.add.reduceat(self.edge_lengths(), self.firsts)

    def hold(self, points):
        point, brush = pairs_in_span(points[:, 0], self.low[:, 0], self.high[:, 0])
        _, y, z = points[point].T
        near = ((y >= self.low[brush, 1]) & (y <= self.high[brush, 1])
                & (z >= self.bottom[brush]) & (z <= self.top[brush]))
        point, brush = point[near], brush[near]
        pair, side = spread(self.firsts[brush], self.counts[brush])
        outside = (self.normals[side] * points[point[pair], :2]).sum(axis=1) > self.distances[side]
        held = numpy.zeros(len(points), bool)
        held[point[numpy.bincount(pair, outside, len(point)) == 0]] = True
        return held


def spread(firsts, counts):
    """Every member of some runs: the number of its run, and its own."""
    run = numpy.repeat(numpy.arange(len(firsts)), counts)
    return run, numpy.arange(len(run)) + (firsts - counts.cumsum() + counts)[run]


def pairs_in_span(values, lows, highs):
    """The numbers of each value and of each span that holds it."""
    order = values.argsort()
    firsts, ends = numpy.searchsorted(values[order], lows), numpy.searchsorted(values[order], highs)
    span, place = spread(firsts, ends - firsts)
    return order[place], span


class Level:
    def __init__(self, lumps):
        vertices = numpy.array(unpack("2h", lumps["VERTEXES"]), float)
        lines = numpy.array(unpack("7H", lumps["LINEDEFS"]))
        sides = numpy.full(NO_SIDE + 1, -1)
        named = [side[5] for side in unpack("2h8s8s8sH", lumps["SIDEDEFS"])]
        sides[:len(named)] = named
        self.starts, self.ends = vertices[lines[:, 0]], vertices[lines[:, 1]]
        self.sectors = sides[lines[:, 5:]]
        self.heights = numpy.array([row[:2] for row in unpack("2h8s8s3h", lumps["SECTORS"])])

    def sectors_at(self, points):
        """The sector that the nearest line to the east names, and to the west; -1 for none."""
        (x1, y1), (x2, y2) = self.starts.T, self.ends.T
        point, line = pairs_in_span(points[:, 1], numpy.minimum(y1, y2), numpy.maximum(y1, y2))
        gap = (x1[line] + (x2 - x1)[line] * (points[point, 1] - y1[line]) / (y2 - y1)[line]
               - points[point, 0])
        answers = []
        for way in 1, -1:
            ahead = numpy.where(gap * way > 0, gap * way, numpy.inf)
            nearest = numpy.full(len(points), 1e9)
            numpy.minimum.at(nearest, point, ahead)
            hit = ahead == nearest[point]
            answers.append(numpy.full(len(points), -1))
            answers[-1][point[hit]] = self.sectors[line[hit], ((y2 - y1)[line[hit]] * way > 0) * 1]
        return answers

    def sample(self, count, seed):
        """Points, half of them near lines, and whether each is solid. A point about which the lines
        disagree is in a sector that is not closed, and is drawn again."""
        dice, drawn = numpy.random.default_rng(seed), count * 11 // 10
        low, high = self.starts.min(axis=0), self.starts.max(axis=0)
        line = dice.integers(len(self.starts), size=drawn)
        near = (self.starts[line] + (self.ends - self.starts)[line] * dice.random((drawn, 1))
                + dice.uniform(-16, 16, (drawn, 2)))
        is_near = dice.random((drawn, 1)) < .5
        points = numpy.where(is_near, near, dice.uniform(low, high, (drawn, 2)))
        east, west = self.sectors_at(points)
        floor, ceiling = self.heights[east].T
        z = dice.uniform(numpy.minimum(floor, ceiling) - 24, numpy.maximum(floor, ceiling) + 24)
        solid = (east < 0) | (z < floor) | (z > ceiling)
        sure = numpy.flatnonzero(east == west)[:count]
        assert len(sure) == count
        return numpy.column_stack([points, z])[sure], solid[sure]
