// Sends a reply: A5 3C 5A C3, the checksum, the side, the cells.
module reply_sender (
    input  wire        clk,
    input  wire        rst,
    input  wire        start,
    input  wire [7:0]  side,
    input  wire [3:0]  top,
    input  wire [7:0]  checksum,
    output wire [15:0] at,     // a byte on the line outlasts the look-up of `digit`
    input  wire [7:0]  digit,
    output reg         valid,
    output reg  [7:0]  data,
    input  wire        ready
);
    localparam [2:0] HEADER_BYTES = 3'd6;

    reg  [2:0] sent;  // of the header
    wire       taken = valid && ready;
    wire       in_cells = sent == HEADER_BYTES;
    wire       last_cell;

    cell_counter cells (
        .clk(clk), .top(top), .clear(start), .step(taken && in_cells), .at(at), .last(last_cell)
    );

    always @* begin
        case (sent)
            3'd0:    data = 8'hA5;
            3'd1:    data = 8'h3C;
            3'd2:    data = 8'h5A;
            3'd3:    data = 8'hC3;
            3'd4:    data = checksum;
            3'd5:    data = side;
            default: data = digit;
        endcase
    end

    always @(posedge clk) begin
        if (rst) begin
            valid <= 0;
        end else if (start) begin
            valid <= 1;
            sent  <= 0;
        end else if (taken) begin
            if (!in_cells) sent <= sent + 1'b1;
            else if (last_cell) valid <= 0;
        end
    end
endmodule
