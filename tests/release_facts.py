"""What `write_release` notes of a release's files, and `test_releases` must find in them again."""

from jackhigh_play.career import daily, drill_book, hand_book, ledger, puzzle_book, tour, trends

CAREER = [each.STORE for each in (daily, drill_book, hand_book, ledger, puzzle_book, tour, trends)]


def board_facts(board):
    """Places are in millimetres."""
    places = {body.id: [round(1000 * x) for x in body.at] for body in board.scene.scene.bodies}
    return {"score": board.score, "in_hand": board.in_hand, "up": board.up, "places": places}


def club_facts(club):
    """Of a member's view, all that was stored and none of the wording."""
    return {
        "members": [club.name, *sorted(other.name for other in club.others)],
        "games": {
            game.link: {"names": game.names, "score": game.score, "finished": game.finished}
            for game in club.own_games
        },
        "sports": {
            sport.id: {
                "ladder": [[rung.name, rung.games] for rung in sport.ladder],
                "daily": [[each.name, each.score, list(each.points)] for each in sport.scores],
            }
            for sport in club.sports
        },
    }
