openapi: 3.0.3
info:
  title: Verdict
  version: "1"
  description: >
    Exact answers about board positions. A missing table is built during the request if the server's
    --budget allows. Failing that, /api/solve spends up to the budget on a proof, and a batch shares it.
    What is left is unknown, which is no error. Any route gives 403 to a request
    from another site or under another host name, and 503 if the answer takes too long. Later releases may add fields.
paths:
  /api/solve:
    get:
      summary: Who wins with perfect play
      parameters:
        - $ref: "#/components/parameters/position"
        - $ref: "#/components/parameters/game"
        - $ref: "#/components/parameters/turn"
        - $ref: "#/components/parameters/moves"
        - $ref: "#/components/parameters/piece"
        - $ref: "#/components/parameters/promote"
        - $ref: "#/components/parameters/brief"
        - $ref: "#/components/parameters/fifty"
      responses:
        "200":
          description: The answer
          content: {application/json: {schema: {$ref: "#/components/schemas/Solution"}}}
        "400": {$ref: "#/components/responses/Failure"}
    post:
      summary: Solve a batch
      parameters:
        - $ref: "#/components/parameters/game"
        - $ref: "#/components/parameters/turn"
        - $ref: "#/components/parameters/moves"
        - $ref: "#/components/parameters/piece"
        - $ref: "#/components/parameters/promote"
        - $ref: "#/components/parameters/brief"
        - $ref: "#/components/parameters/fifty"
      requestBody:
        description: Up to 10,000 positions in up to 1 MiB, one a line, or in any form that the command line reads.
        content: {text/plain: {schema: {type: string}}}
      responses:
        "200":
          description: One JSON object a line, in order. A bad entry has a Failure in its place.
          content:
            application/x-ndjson:
              schema:
                oneOf: [{$ref: "#/components/schemas/Solution"}, {$ref: "#/components/schemas/Failure"}]
        "400": {$ref: "#/components/responses/Failure"}
        "413": {$ref: "#/components/responses/Failure"}
  /api/explain:
    get:
      summary: Why a position has its result
      parameters:
        - $ref: "#/components/parameters/position"
        - $ref: "#/components/parameters/game"
        - $ref: "#/components/parameters/turn"
        - $ref: "#/components/parameters/moves"
        - $ref: "#/components/parameters/piece"
        - $ref: "#/components/parameters/promote"
        - $ref: "#/components/parameters/fifty"
        - {name: more, in: query, schema: {type: boolean}, description: "A tree of up to 600 moves, in place of 120."}
      responses:
        "200":
          description: The answer
          content: {application/json: {schema: {$ref: "#/components/schemas/Explanation"}}}
        "400": {$ref: "#/components/responses/Failure"}
  /api/reply:
    get:
      summary: The move of an opponent that never errs, and sets traps in a draw
      description: Give the game's start as position and its moves so far as moves, so that the opponent can avoid repeating.
      parameters:
        - $ref: "#/components/parameters/position"
        - $ref: "#/components/parameters/game"
        - $ref: "#/components/parameters/turn"
        - $ref: "#/components/parameters/moves"
        - $ref: "#/components/parameters/piece"
        - $ref: "#/components/parameters/promote"
        - $ref: "#/components/parameters/fifty"
      responses:
        "200":
          description: The position after the moves, its result, and the move
          content: {application/json: {schema: {$ref: "#/components/schemas/Reply"}}}
        "400": {$ref: "#/components/responses/Failure"}
  /api/check:
    get:
      summary: What stands on the board
      parameters:
        - $ref: "#/components/parameters/position"
        - $ref: "#/components/parameters/game"
        - $ref: "#/components/parameters/turn"
        - $ref: "#/components/parameters/moves"
        - $ref: "#/components/parameters/piece"
        - $ref: "#/components/parameters/promote"
      responses:
        "200":
          description: The answer
          content: {application/json: {schema: {$ref: "#/components/schemas/Check"}}}
        "400": {$ref: "#/components/responses/Failure"}
  /standard:
    get:
      summary: A position and its moves, as in the Lichess tablebase API
      parameters: [{$ref: "#/components/parameters/fen"}]
      responses:
        "200":
          description: The answer, with the best move first. Its category is the opposite of that move's. With no table the distances are null, and the header Verdict-Missing says why.
          content:
            application/json: {schema: {$ref: "#/components/schemas/LichessPosition"}}
            application/cbor: {schema: {$ref: "#/components/schemas/LichessPosition"}}
        "400": {$ref: "#/components/responses/Text"}
  /standard/mainline:
    get:
      summary: Best play by distance to zeroing, as in the Lichess tablebase API
      parameters: [{$ref: "#/components/parameters/fen"}]
      responses:
        "200":
          description: The line to mate, or until the clock draws the game. It is empty where dtz is 0 or null.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Mainline"}}
            application/cbor: {schema: {$ref: "#/components/schemas/Mainline"}}
        "400": {$ref: "#/components/responses/Text"}
        "404": {$ref: "#/components/responses/Text"}
components:
  parameters:
    position: {name: position, in: query, required: true, schema: {type: string}, description: "One position, in any form that the command line reads."}
    game: {name: game, in: query, schema: {$ref: "#/components/schemas/Game"}, description: The game in place of the guess.}
    turn: {name: turn, in: query, schema: {$ref: "#/components/schemas/Side"}, description: The side to move where the position does not say.}
    moves: {name: moves, in: query, schema: {type: string}, description: Moves to play first.}
    brief: {name: brief, in: query, schema: {type: boolean}, description: Leave out the moves and the line.}
    piece: {name: piece, in: query, schema: {type: array, items: {type: string}}, example: [M=WF], description: "A chess piece's letter, and its moves in Betza's notation. It may be repeated. It adds to the server's own flags, and like promote must not contradict them."}
    promote: {name: promote, in: query, schema: {type: string}, example: QCARBN, description: What a pawn may become.}
    fifty: {name: fifty, in: query, schema: {type: boolean}, description: Apply the 50-move rule. Chess only.}
    fen: {name: fen, in: query, required: true, schema: {type: string}, description: A FEN on 8x8. Underscores may stand for spaces.}
  responses:
    Failure:
      description: The request is at fault
      content: {application/json: {schema: {$ref: "#/components/schemas/Failure"}}}
    Text:
      description: A bad or illegal FEN (400), or no table (404)
      content: {text/plain: {schema: {type: string}}}
  schemas:
    Game: {type: string, enum: [chess, morris, twopawns]}
    Side: {type: string, enum: [white, black]}
    Result: {type: string, enum: [win, draw, loss, unknown]}
    Texts: {type: array, items: {type: string}}
    Plies: {type: integer, nullable: true, minimum: 0, description: Plies to the end with best play. Null in a draw or where it is not proved.}
    Rounded: {type: boolean, description: Set if a Syzygy file may have made dtz one ply too short.}
    Zeroing: {type: integer, nullable: true, minimum: 0, description: "With fifty, or from Syzygy: plies to the next capture, pawn move or mate."}
    Signed: {type: integer, nullable: true, description: "Plies, positive if the side to move wins and 0 in a draw."}
    Possible: {type: array, items: {$ref: "#/components/schemas/Result"}, description: "Beside an unknown result, those that are not ruled out, worst first."}
    Unused: {type: integer, nullable: true, description: Always null.}
    Category:
      type: string
      enum: [win, maybe-win, cursed-win, draw, blessed-loss, maybe-loss, loss, unknown]
      description: For the side to move. It heeds the halfmove clock. Where only the distance to mate is stored, a long mate is maybe-win or maybe-loss, since the rule may or may not draw it.
    Failure:
      type: object
      required: [error]
      properties: {error: {type: string}}
    Solution:
      type: object
      required: [game, position, turn, result, plies, warnings]
      properties:
        <<: &brief
          game: {$ref: "#/components/schemas/Game"}
          position: {type: string}
          turn: {$ref: "#/components/schemas/Side"}
          result: {$ref: "#/components/schemas/Result"}
          plies: {$ref: "#/components/schemas/Plies"}
          dtz: {$ref: "#/components/schemas/Zeroing"}
          dtz_rounded: {$ref: "#/components/schemas/Rounded"}
          source: {type: string, enum: [table, syzygy, proof, search], description: Where a known result comes from. Syzygy and a proof have no plies.}
          possible: {$ref: "#/components/schemas/Possible"}
          with_fifty:
            type: object
            description: Without fifty, the result under the rule, where that and the position's clock may make a win or a loss a draw.
            required: [result]
            properties:
              result: {$ref: "#/components/schemas/Result"}
              possible: {$ref: "#/components/schemas/Possible"}
              missing: {$ref: "#/components/schemas/Missing"}
          without_fifty:
            type: object
            description: With fifty, the value without the rule.
            required: [result, plies]
            properties:
              result: {$ref: "#/components/schemas/Result"}
              plies: {$ref: "#/components/schemas/Plies"}
              dtz: {type: integer, description: "Plies to zeroing, where the rule turns the result into a draw."}
              dtz_rounded: {$ref: "#/components/schemas/Rounded"}
          missing: {$ref: "#/components/schemas/Missing"}
          proof_limit: {type: string, enum: [time, memory, reach], description: "What kept a proof from the result, or from those of some moves."}
          proof_seconds: {type: number, description: "About the budget that would prove an unknown result, where more time is likely to help."}
          warnings: {$ref: "#/components/schemas/Texts"}
        moves:
          type: array
          description: Every legal move, best first, valued for the mover and counting that move.
          items:
            type: object
            required: [move, result, plies]
            properties: &move
              move: {type: string}
              san: {type: string}
              result: {$ref: "#/components/schemas/Result"}
              plies: {$ref: "#/components/schemas/Plies"}
              dtz: {$ref: "#/components/schemas/Zeroing"}
              dtz_rounded: {$ref: "#/components/schemas/Rounded"}
              possible: {$ref: "#/components/schemas/Possible"}
        line: {$ref: "#/components/schemas/Texts"}
        drawing_line: {$ref: "#/components/schemas/Texts"}
    Reply:
      type: object
      required: [game, position, turn, result, plies, warnings, reply]
      properties:
        <<: *brief
        reply:
          type: object
          nullable: true
          description: It is valued for the mover. Null if the side to move has no move, if the result is unknown, or in a win whose way to the end is not proved.
          required: [move, result, plies]
          properties: *move
    Explanation:
      type: object
      required: [game, position, turn, result, plies, warnings, summary, facts, tree]
      properties:
        <<: *brief
        summary: {type: string, description: "The result, the idea, and what to avoid."}
        facts: {$ref: "#/components/schemas/Facts"}
        tree: {$ref: "#/components/schemas/Tree"}
        unproved: {type: integer, description: The position's moves whose results are unknown.}
    Tree:
      type: array
      description: The moves that matter in one position, the main line's first.
      items:
        type: object
        required: [move, result, facts, replies]
        properties:
          move: {type: string}
          san: {type: string}
          result: {$ref: "#/components/schemas/Result"}
          possible: {$ref: "#/components/schemas/Possible"}
          mark: {type: string, enum: ["!", "?", "??"]}
          others: {$ref: "#/components/schemas/Texts"}
          unproved: {type: integer}
          facts: {$ref: "#/components/schemas/Facts"}
          replies: {$ref: "#/components/schemas/Tree"}
    Facts:
      type: array
      description: What is proved of a position. docs/explain.md defines each kind.
      items:
        type: object
        required: [kind, text]
        properties:
          kind: {type: string}
          text: {type: string}
          move: {type: string}
          pawn: {type: string}
          man: {type: string}
          squares: {$ref: "#/components/schemas/Texts"}
          pairs: {type: array, items: {$ref: "#/components/schemas/Texts"}}
          numbers: {type: array, items: {type: integer}}
    Missing:
      type: object
      description: Why a result is unknown.
      required: [table, reason, buildable]
      properties:
        table: {type: string}
        reason: {type: string}
        buildable: {type: boolean}
        seconds: {type: number}
        bytes: {type: integer}
    Check:
      type: object
      required: [game, position, turn, moves, warnings]
      properties:
        game: {$ref: "#/components/schemas/Game"}
        position: {type: string}
        turn: {$ref: "#/components/schemas/Side"}
        status: {type: string, enum: [check, checkmate, stalemate, none]}
        checks:
          type: array
          items:
            type: object
            required: [king, by]
            properties: {king: {type: string}, by: {type: string}}
        mills:
          type: object
          required: [white, black]
          properties:
            white: {type: array, items: {$ref: "#/components/schemas/Texts"}}
            black: {type: array, items: {$ref: "#/components/schemas/Texts"}}
        double_mills:
          type: object
          required: [white, black]
          properties:
            white: {$ref: "#/components/schemas/Texts"}
            black: {$ref: "#/components/schemas/Texts"}
        moves: {$ref: "#/components/schemas/Texts"}
        warnings: {$ref: "#/components/schemas/Texts"}
    LichessPosition:
      type: object
      required: [checkmate, stalemate, variant_win, variant_loss, insufficient_material, dtz, precise_dtz, dtm, dtw, dtc, category, moves]
      properties:
        <<: &position
          checkmate: {type: boolean}
          stalemate: {type: boolean}
          variant_win: {type: boolean}
          variant_loss: {type: boolean}
          insufficient_material: {type: boolean}
          dtz: {$ref: "#/components/schemas/Signed"}
          precise_dtz: {$ref: "#/components/schemas/Signed"}
          dtm: {$ref: "#/components/schemas/Signed"}
          dtw: {$ref: "#/components/schemas/Unused"}
          dtc: {$ref: "#/components/schemas/Unused"}
          category: {$ref: "#/components/schemas/Category"}
        moves:
          type: array
          description: Best first. The fields describe the position after the move, so a winning move's category is loss.
          items:
            type: object
            required: [uci, san, zeroing, conversion, checkmate, stalemate, variant_win, variant_loss, insufficient_material, dtz, precise_dtz, dtm, dtw, dtc, category]
            properties:
              <<: *position
              uci: {type: string}
              san: {type: string}
              zeroing: {type: boolean}
              conversion: {type: boolean}
    Mainline:
      type: object
      required: [mainline, winner, dtz, precise_dtz]
      properties:
        mainline:
          type: array
          items:
            type: object
            required: [uci, san, dtz, precise_dtz]
            properties:
              uci: {type: string}
              san: {type: string}
              dtz: {$ref: "#/components/schemas/Signed"}
              precise_dtz: {$ref: "#/components/schemas/Signed"}
        winner: {type: string, nullable: true, enum: [w, b, null]}
        dtz: {$ref: "#/components/schemas/Signed"}
        precise_dtz: {$ref: "#/components/schemas/Signed"}
