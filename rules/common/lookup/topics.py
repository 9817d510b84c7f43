"""What /rule says about the bot itself."""

from rules.core.judging import IDLE_ROUNDS
from rules.core.rulebook import ENTERED_DICE, Topic, ours
from rules.notation.topics import NOTATION
from rules.referee.pace import MOST_MISSED
from rules.referee.saved_rolls import MOST_SAVED_ROLLS
from rules.referee.store import UNDO_DEPTH
from rules.text.names import NAME_LENGTH


def _about(key: str, title: str, also: str, *paragraphs: str) -> Topic:
    return Topic(key, title, [ours(text) for text in paragraphs], also=also)


DICE = (
    *NOTATION,
    _about(
        "secret-rolls",
        "Secret rolls",
        "hidden private whisper gm reveal fingerprint",
        "Give /roll the secret option, or end its label with secret, or gm to let the GMs look "
        "too. A label that begins with secret counts, and so does one after #. "
        "The channel sees who rolled and a fingerprint, but not the dice, label or result.",
        "Look shows it to those who may see it. They can also press Reveal, or use /reveal, which "
        "posts it with the same fingerprint. Until then it is in no log, export or luck count.",
        "Each has a key of its own, which the log commits to beforehand and Reveal publishes. So "
        "the seed tells nothing of it, and rollcage verify still shows that nobody chose it.",
    ),
    _about(
        "saved-rolls",
        "Saved rolls",
        "save name macro alias shortcut forget",
        "Press Save under a roll, or give /roll the save option, to keep it under a name with its "
        "label and secrecy. It is yours in every server and DM. The same name again replaces it, "
        "and /roll saved lists yours in private, to roll or forget.",
        "Type the name wherever dice can stand: attack, attack+2, attack adv, 3x attack, "
        "attack+bless or attack; damage. It stands for its total, but a number after a test such "
        "as 2d6>=7 goes to the dice. In a label it is only a word.",
        f"You can keep {MOST_SAVED_ROLLS}. A name has up to {NAME_LENGTH} letters, digits and "
        "spaces, begins with a letter, and cannot be read as dice. A result shows the name and "
        "dice of the roll that you used, unless it is secret, and nothing of your others.",
    ),
)
TOPICS = (
    *DICE,
    Topic(
        "entered-dice",
        "Entering real dice",
        [
            ours(
                "Every command that rolls takes dice: (or cards:), separated by commas or spaces. "
                "If they run short, the reply names the next die. Spare ones are shown as unused."
            ),
            ours(
                "Where a command opens sealed orders, asking for another die would give them "
                "away. There the bot rolls any that are missing, and says so."
            ),
        ],
        house_rules=[ENTERED_DICE],
        also="physical manual typed cards",
    ),
    _about(
        "checkable-dice",
        "Checkable dice",
        "seed commitment verify proof fair cheat reveal hash",
        "Every die follows from a secret seed. Its fingerprint, the commitment, is shown before "
        "the rolls, so the seed cannot be swapped later.",
        "/game reveal and /game end publish the seed. Then anyone can run rollcage verify on the "
        "file from /game export, and compare its last hash with the one shown in the channel.",
        "This does not prove entered dice, and whoever hosts the bot knows the seed.",
    ),
    _about(
        "odds",
        "Odds",
        "chance probability percent",
        "Add odds:True to an action to see its chances in private. Nothing is rolled or changed.",
        "They are exact where the dice can fall in few enough ways. Otherwise they come from a "
        "sample, and say how far off they may be.",
    ),
    _about(
        "undo",
        "Undo",
        "redo mistake revert",
        f"/undo takes back the last action that changed the game or rolled its dice, up to "
        f"{UNDO_DEPTH} in a row, and never a start, an end, an import or a free /roll. Moves that "
        "the bot made at one go are taken back together. The log keeps it all, marked.",
        "A player may undo their own action if the game has shown no dice or secret since. All "
        "else is for a GM, whose Redo button makes the action again, corrected, with the same "
        "dice and any more that it needs. So a slip is no free reroll.",
        "Under a deadline, a player who undoes has the time that they had left when they moved.",
    ),
    _about(
        "pace",
        "Turns, pace and deadlines",
        "auto clock done timeout late ping nudge notify waiting pause resume",
        "At your own table the turns are yours to keep, until a GM sets a pace, a deadline, a turn "
        "order or sealed speeds. The bot asks only what the rules need answered. If a move must "
        "wait for a new turn, it asks whether one has begun, and one tap does the upkeep and makes "
        "the move. /game pace mode:own goes back to that.",
        "Otherwise, and in LDB, on the bot's map or against the computer, the bot keeps the turns. "
        "Whoever newly owes something is pinged, and ends their turn with Done or /turn end. "
        "/nudge pings them again, /waiting lists the tables that wait for you, and /notify turns "
        "your pings off.",
        "At the gm pace a GM moves the clock with /next. At the auto pace it moves once nothing is "
        "owed, and past any step in which nobody can act. /game pace sets that, and a deadline.",
        "A deadline has one reminder, at three quarters. Then the bot makes the harmless move: "
        "hold course, brake or steer rather than crash, and fire no shot. A GM can undo it. At "
        "the gm pace the clock itself still waits for a GM. In an arena a plan that can go on "
        "does, and any other vehicle is driven harmlessly to the end of the turn.",
        "A deadline can also be days and a time, such as daily 20:00 Europe/London. A move is then "
        "due at the first of those that is at least 12 hours away, with a reminder 3 hours before.",
        f"The table pauses after a GM's undo, and after {MOST_MISSED} deadlines in a row in which "
        "nobody acted. Any move resumes it.",
    ),
    _about(
        "goals",
        "Goals and endings",
        "win finish checkpoint lap race chase points kill stunt limit concede surrender draw score",
        "Wherever the bot keeps the map, a GM sets goals with /game goal. The first to the finish "
        "wins, after all its checkpoints and laps. In a chase only one side wins so, and the "
        "others win once none of it can move, or at the limit. The last side in the fight wins at "
        "any time.",
        "A kill goes to the rival that last harmed that vehicle: half for stopping it for good, "
        "and half for disarming it. A stunt is a jump, or a whole turn on a wheelie or two "
        "wheels, that ends in control. Each kind scores once.",
        "At the limit, or once nobody can move or harm another, most points wins. Then comes being "
        "still in the fight, then furthest round the course, and then least damage taken.",
        f"/concede takes your own seat out. After {IDLE_ROUNDS} rounds with no harm or progress, "
        "the players can agree a draw. A GM can name a winner with /game end. Removing a vehicle "
        "decides nothing.",
    ),
    _about(
        "rivals",
        "Playing against the computer",
        "rival computer bot solo alone opponent rookie ace ai",
        "/rival add brings in an opponent, a rookie or an ace, in Battlebikes on the board, Car "
        "Wars in an arena and LDB on the bot's map. /rival take has the computer drive for you, "
        "and /rival release takes over again.",
        "It makes the same moves as you, on the same checkable dice. It knows only what its seat "
        "may know, and tries its ideas on dice of its own.",
        "A lone rival waits for an opponent. Where only rivals are left in a fight, they play "
        "on to its limit at the auto pace. Otherwise each /next plays one round or turn.",
    ),
    _about(
        "plans",
        "Plans and standing orders",
        "plan chase same again aim cruise repeat always never standing-orders premove replay",
        "A plan says what your vehicle does until you are next asked, and nobody else sees it. In "
        "an arena, /plan takes a list of moves or an aim, a speed, and when to fire and drop. In "
        "Battlebikes, /move plans a turn ahead. The bot makes the moves that you could have typed.",
        "You are asked at once if the next move is illegal or would hit something that its "
        "preview did not show, or if the rules give you a choice. You are asked at the next "
        "turn's start if the plan has run out, has arrived or rammed, or has lost its target; or "
        "if your vehicle is breached, loses a tyre, weapon or crew member, runs dry, catches fire "
        "or loses control. A hidden LDB car is asked only when its plan runs out.",
        "Same again renews your plans, Chase goes for the nearest rival, and Race follows the "
        "course. Phase by phase has the bot ask about every move. /turn standing gives a "
        "ready-made plan: always or never return fire, cruise, or repeat your order, as the game "
        "allows.",
    ),
    _about(
        "rights",
        "Who may do what",
        "gm owner permission override claim",
        "Whoever starts a game is its GM, and names more with /game gm. A member with Manage "
        "Channels can use that command to take over.",
        "Anyone may add a vehicle and then owns it. Players act with their own vehicles, add "
        "markers, look and export. GMs do the rest, and may act for anyone. A GM who plays is "
        "asked first when they press an opponent's button.",
        "Anyone may save or import a template. Only its author, or a member with Manage Server, "
        "may replace or remove it. Erasing a channel takes Manage Channels, or having been a GM "
        "of every game in it.",
        "Where a rule forbids an action, a GM can add override:True, and the reply says so.",
    ),
    _about(
        "board",
        "The board",
        "map picture grid terrain layout paint place",
        "A board is optional. A GM lays one out with /map new, up to 60 by 60, and uses /map paint "
        "and /map place. /map show and /status draw it, with any marker whose place is a point "
        "such as F7.",
        "In Battlebikes the rules use it. In the other games it is a sketch.",
    ),
    _about(
        "save-files",
        "Save files",
        "export import move resume backup transcript",
        "/game export attaches the game and its log. /game import resumes that file wherever no "
        "game runs, with its pace and deadline but no plans. The importer is GM, and each "
        "player claims what was theirs with one button.",
    ),
    _about(
        "house-rules",
        "House rules",
        "variants settings options",
        "Where a rule text can be read in two ways, pick one with /game rule or /box. The channel "
        "keeps it for later games. While a game runs, only its GM may.",
    ),
    _about(
        "box",
        "Your own box's values",
        "real stand-in server channel enter keep",
        "Where a value was not found, such as a die's faces, I use a stand-in and say so. /box "
        "lists them, and takes the real ones.",
        "A channel keeps what is entered. With no game anyone may enter it, and /undo takes it "
        "back. A game takes a copy as it starts, which only its GM can change.",
        "A member with Manage Server can make a channel's values the server's, which every "
        "channel uses unless it has its own.",
    ),
    _about(
        "kinds",
        "Where values come from",
        "source base game reading stand-in",
        "Source: printed in the rule text. Base game: confirmed elsewhere. Reading: our choice "
        "where the text is unclear. Stand-in: found nowhere, so ours until the GM enters the real "
        "value. A result that rests on a stand-in says so in its footer, and the sheet or /log "
        "says which.",
    ),
)
