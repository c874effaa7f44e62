// Finds requests in the received bytes: A5 3C 5A C3, the side, the cells, the checksum.
//
// Cells go straight into the solver, so a sound header ends whatever ran before. A request is
// dropped, with no reply, if a cell is above the side, the checksum is wrong or the line goes idle.
module request_parser #(
    parameter IDLE_CLOCKS = 1 << 24
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        valid,
    input  wire [7:0]  data,
    input  wire [7:0]  checksum,  // of the cells loaded so far
    output reg         restart,   // a reset, or a header has set `side` and `top`
    output reg  [7:0]  side,
    output reg  [3:0]  top,       // the order, less one
    output reg         load,
    output wire [15:0] load_at,
    output reg  [7:0]  load_digit,
    output reg         start
);
    localparam [1:0] HUNT = 2'd0, CELLS = 2'd1, CHECKSUM = 2'd2;
    localparam [31:0] SYNC = 32'hA53C5AC3;
    localparam IDLE_WIDTH = $clog2(IDLE_CLOCKS);

    reg [1:0]          state;
    reg [31:0]         recent;
    reg [IDLE_WIDTH:0] idle;
    wire               last_cell;

    // Zero if no order from 3 to 15 has this side.
    function [3:0] top_of(input [7:0] length);
        integer order;
        begin
            top_of = 0;
            for (order = 3; order <= 15; order = order + 1)
                if ({24'd0, length} == order * order) top_of = order[3:0] - 4'd1;
        end
    endfunction

    cell_counter cells (
        .clk(clk), .top(top), .clear(restart), .step(load), .at(load_at), .last(last_cell)
    );

    always @(posedge clk) begin
        restart <= rst;
        load    <= 0;
        start   <= 0;
        idle    <= idle + 1'b1;
        if (rst || idle[IDLE_WIDTH]) begin
            state  <= HUNT;
            recent <= 0;
            idle   <= 0;
        end else if (valid) begin
            idle   <= 0;
            recent <= {recent[23:0], data};
            case (state)
                CELLS: begin
                    load       <= data <= side;
                    load_digit <= data;
                    if (data > side) state <= HUNT;
                    else if (last_cell) state <= CHECKSUM;
                end
                CHECKSUM: begin
                    state <= HUNT;
                    start <= data == checksum;
                    // The end of a good request is no part of the next header.
                    if (data == checksum) recent <= 0;
                end
                default:
                    if (recent == SYNC && top_of(data) != 0) begin
                        state   <= CELLS;
                        restart <= 1;
                        side    <= data;
                        top     <= top_of(data);
                    end
            endcase
        end
    end
endmodule
