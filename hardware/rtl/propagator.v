// Places naked and hidden singles, house after house, until the grid is full, a house shows a
// conflict, or a whole round of houses brings nothing.
//
// A house is scanned at one open cell a cycle. The singles found wait until the scan ends, so the
// scan sees a grid that holds still. They share that house, so they can clash with one another
// only by repeating a digit. Without naked singles, a second scan finds the hidden ones.
module propagator (
    input  wire         clk,
    input  wire         rst,
    input  wire [3:0]   top,
    input  wire         start,
    output reg          done,
    output reg          conflict,
    output reg  [15:0]  best_at,  // after a quiet round: fewest candidates, then most conflicts
    // The grid state.
    output reg  [2:0]   op,
    output reg  [15:0]  at,
    output reg  [7:0]   digit,
    output reg  [1:0]   kind,
    input  wire [239:0] house_open,
    input  wire         full,
    // The candidate pipeline.
    output reg          focus_all,
    output reg          focus_hidden,
    input  wire         seen_busy,
    input  wire         seen,
    input  wire [15:0]  seen_at,
    input  wire [7:0]   seen_count,
    input  wire [7:0]   seen_lowest,
    input  wire [13:0]  seen_weight,
    input  wire         any_hidden,
    input  wire         any_homeless
);
    `include "defs.vh"

    localparam [3:0] IDLE = 4'd0, FETCH = 4'd1, FETCH_SENT = 4'd2, FETCH_READ = 4'd3, WALK = 4'd4,
        SCAN = 4'd5, POP = 4'd6, PLACE = 4'd7, BLAME = 4'd8, FINISH = 4'd9;

    reg [3:0]   state;
    reg [7:0]   house;
    reg [9:0]   stop_after;  // the house that ends a quiet round
    reg         scanned, hidden_scan;
    reg [21:0]  best_key;
    reg [225:0] claimed;     // the digits of the waiting singles
    reg [7:0]   waiting;

    function [15:0] cell_of(input [1:0] of_kind, input [7:0] number, input [7:0] place);
        case (of_kind)
            ROW:     cell_of = {number, place};
            COLUMN:  cell_of = {place, number};
            default: cell_of = {number[7:4], place[7:4], number[3:0], place[3:0]};
        endcase
    endfunction

    wire       walking, walked;
    wire [7:0] position;

    open_walker walker (
        .clk(clk), .rst(rst), .start(state == WALK), .map(house_open),
        .busy(walking), .valid(walked), .position(position)
    );

    wire        judged = seen && state == SCAN;
    wire        single = judged && seen_count == 1;
    wire [21:0] key = {seen_count, ~seen_weight};
    wire [7:0]  newest = waiting - 1'b1;
    wire [23:0] popped;

    ram #(.WIDTH(24), .DEPTH(256)) singles (
        .clk(clk), .write(single), .write_address(waiting), .write_data({seen_at, seen_lowest}),
        .read(state == POP), .read_address(newest), .read_data(popped)
    );

    wire       last_of_kind = house == {2{top}};
    wire [1:0] next_kind = !last_of_kind ? kind : kind == BOX ? ROW : kind + 1'b1;
    wire [7:0] next_house = last_of_kind ? 8'd0
        : house[3:0] == top ? {house[7:4] + 4'd1, 4'd0} : {house[7:4], house[3:0] + 4'd1};

    task fetch_next_house;
        begin
            kind        <= next_kind;
            house       <= next_house;
            op          <= OP_FETCH;
            at          <= cell_of(next_kind, next_house, 8'd0);
            focus_all   <= 1;
            scanned     <= 0;
            hidden_scan <= 0;
            state       <= FETCH_SENT;
        end
    endtask

    always @(posedge clk) begin
        op           <= OP_NONE;
        done         <= 0;
        focus_all    <= 0;
        focus_hidden <= 0;

        if (state == FETCH) claimed <= 0;
        if (single) begin
            waiting <= waiting + 1'b1;
            claimed <= claimed | 226'd1 << seen_lowest;
            if (claimed[seen_lowest]) conflict <= 1;
        end
        // A cell with no candidate, or one that is the only place for two digits.
        if (judged && (hidden_scan ? seen_count > 1 : seen_count == 0)) conflict <= 1;
        if (judged && key < best_key) begin
            best_key <= key;
            best_at  <= seen_at;
        end

        case (state)
            IDLE:
                if (start) begin
                    conflict <= 0;
                    waiting  <= 0;
                    state    <= FETCH;
                end
            FETCH: begin  // the grid has changed, so a new round begins
                stop_after <= {kind, house};
                best_key   <= ~22'd0;
                fetch_next_house;
            end
            FETCH_SENT: state <= FETCH_READ;
            FETCH_READ: state <= full ? FINISH : WALK;
            WALK: state <= SCAN;
            SCAN:
                if (walking || seen_busy) begin
                    if (walked) op <= OP_PEEK;
                    at      <= cell_of(kind, house, position);
                    scanned <= 1;
                end else if (conflict || (scanned && !hidden_scan && any_homeless)) begin
                    conflict <= 1;
                    state    <= BLAME;
                end else if (waiting != 0) begin
                    state <= POP;
                end else if (scanned && any_hidden) begin
                    focus_hidden <= 1;
                    hidden_scan  <= 1;
                    state        <= WALK;
                end else if ({kind, house} == stop_after) begin
                    state <= FINISH;
                end else begin
                    fetch_next_house;
                end
            POP: begin
                waiting <= newest;
                state   <= PLACE;
                if (waiting == 0) begin
                    waiting <= 0;
                    state   <= FETCH;
                end
            end
            PLACE: begin
                op          <= OP_PLACE;
                {at, digit} <= popped;
                state       <= POP;
            end
            BLAME: begin
                op    <= OP_BLAME;
                at    <= cell_of(kind, house, 8'd0);
                state <= FINISH;
            end
            default: begin
                done  <= 1;
                state <= IDLE;
            end
        endcase

        if (rst) begin
            state <= IDLE;
            op    <= OP_NONE;
            done  <= 0;
            kind  <= BOX;
            house <= {2{top}};
        end
    end
endmodule
