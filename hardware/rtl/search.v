// Backtracking around the propagator, in three phases.
//
// 1. Search: try the digits of the propagator's best cell in rising order.
// 2. If that meets PATIENCE conflicts, take back all choices and probe: try both digits of each
//    cell that has two, and where one leads to a conflict, place the other for good. Rounds of
//    this go on until one brings nothing. In a large grid a wrong choice can stay unnoticed under
//    hundreds of later ones; probing never builds on a choice.
// 3. Search again, to the end.
//
// With no solution, everything is taken back, which leaves the puzzle as it came.
module search #(
    parameter [7:0] PATIENCE = 8'd16
) (
    input  wire        clk,
    input  wire        rst,
    input  wire [3:0]  top,
    input  wire        start,
    output wire        busy,
    output reg         done,
    // The propagator.
    output reg         propagate,
    input  wire        propagated,
    input  wire        conflict,
    input  wire [15:0] best_at,
    // The grid state.
    output reg  [2:0]  op,
    output reg  [15:0] at,
    output reg  [7:0]  digit,
    output reg         choice,  // of OP_PLACE: it may have to be taken back for another digit
    input  wire [7:0]  digit_at,
    input  wire        full,
    input  wire        clash,
    // The trail.
    input  wire        trail_empty,
    input  wire [15:0] trail_at,
    input  wire        trail_choice,
    // The candidate pipeline.
    output reg         focus_above,
    output reg  [7:0]  floor,
    input  wire        seen,
    input  wire [7:0]  seen_count,
    input  wire [7:0]  seen_lowest
);
    `include "defs.vh"

    localparam [3:0] IDLE = 4'd0, PROPAGATE = 4'd1, PEEK = 4'd2, PLACE = 4'd3, READ_TRAIL = 4'd4,
        UNDO = 4'd5, RETRY = 4'd6, PROBE_STEP = 4'd7, PROBE_CELL = 4'd8, PROBE_OPEN = 4'd9,
        FINISH = 4'd10;
    localparam [2:0] FIRST_SEARCH = 3'd0, UNWIND = 3'd1, PROBE = 3'd2, LAST_SEARCH = 3'd3,
        GIVE_UP = 3'd4;
    // What a probe is about to place, or has placed last.
    localparam [1:0] LOWER = 2'd0, UPPER = 2'd1, SURVIVOR = 2'd2;

    reg [3:0]  state;
    reg [2:0]  phase;
    reg [2:0]  pause;    // cycles to wait for a memory before `state` acts
    reg [15:0] choices;  // on the trail
    reg [7:0]  conflicts;
    reg [1:0]  probed;
    reg        round_gained;

    wire [15:0] cursor;
    wire        last_cell;

    cell_counter probe_cursor (
        .clk(clk), .top(top), .clear(rst), .step(state == PROBE_STEP), .at(cursor), .last(last_cell)
    );

    assign busy = state != IDLE;

    // Goes on to place the lowest candidate of `at` that is above `tried`.
    task try_above(input [7:0] tried);
        begin
            floor <= tried;
            state <= PEEK;
        end
    endtask

    task run_propagator;
        begin
            propagate <= 1;
            state     <= PROPAGATE;
        end
    endtask

    task after_propagation;
        if (conflict) begin
            state     <= READ_TRAIL;
            conflicts <= conflicts + 1'b1;
            if (choices == 0) phase <= GIVE_UP;
            else if (phase == FIRST_SEARCH && conflicts == PATIENCE) phase <= UNWIND;
        end else if (full) begin
            state <= FINISH;
        end else if (phase == PROBE) begin
            state <= probed == SURVIVOR ? PROBE_STEP : READ_TRAIL;
        end else begin
            at <= best_at;
            try_above(0);
        end
    endtask

    // The choice of `digit` at `at` has just been taken back.
    task after_undoing_a_choice;
        if (phase == UNWIND) begin
            state <= choices == 0 ? PROBE_CELL : READ_TRAIL;
            if (choices == 0) phase <= PROBE;
        end else if (phase != PROBE) begin
            try_above(digit);
        end else if (conflict) begin
            probed       <= SURVIVOR;
            round_gained <= 1;
            try_above(probed == LOWER ? digit : 8'd0);
        end else if (probed == LOWER) begin
            probed <= UPPER;
            try_above(digit);
        end else begin
            state <= PROBE_STEP;
        end
    endtask

    wire is_choice = phase == PROBE ? probed != SURVIVOR : seen_count != 1;

    always @(posedge clk) begin
        op          <= OP_NONE;
        done        <= 0;
        propagate   <= 0;
        focus_above <= 0;
        if (pause != 0) pause <= pause - 1'b1;
        else case (state)
            IDLE:
                if (start && clash) state <= FINISH;
                else if (start) run_propagator;
            PROPAGATE: if (propagated) after_propagation;
            PEEK: begin
                op          <= OP_PEEK;
                focus_above <= 1;
                state       <= PLACE;
            end
            PLACE:
                if (seen && phase == PROBE && probed == LOWER && seen_count != 2) begin
                    state <= PROBE_STEP;
                end else if (seen) begin
                    op      <= OP_PLACE;
                    digit   <= seen_lowest;
                    choice  <= is_choice;
                    choices <= choices + {15'd0, is_choice};
                    run_propagator;
                end
            READ_TRAIL: begin
                at     <= trail_at;
                choice <= trail_choice;
                pause  <= 3;
                state  <= trail_empty ? FINISH : UNDO;
            end
            UNDO: begin
                op      <= OP_UNDO;
                digit   <= digit_at;
                choices <= choices - {15'd0, choice};
                pause   <= 4;
                state   <= choice ? RETRY : READ_TRAIL;
            end
            RETRY: after_undoing_a_choice;
            PROBE_STEP: begin
                state <= PROBE_CELL;
                if (last_cell) round_gained <= 0;
                if (last_cell && !round_gained) begin
                    phase <= LAST_SEARCH;
                    run_propagator;
                end
            end
            PROBE_CELL: begin
                at     <= cursor;
                probed <= LOWER;
                pause  <= 3;
                state  <= PROBE_OPEN;
            end
            PROBE_OPEN:
                if (digit_at == 0) try_above(0);
                else state <= PROBE_STEP;
            default: begin
                done  <= 1;
                state <= IDLE;
            end
        endcase

        if (rst) begin
            state        <= IDLE;
            phase        <= FIRST_SEARCH;
            op           <= OP_NONE;
            done         <= 0;
            propagate    <= 0;
            pause        <= 0;
            choices      <= 0;
            conflicts    <= 0;
            round_gained <= 0;
        end
    end
endmodule
