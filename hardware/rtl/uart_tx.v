// Sends 8 data bits, no parity, 1 stop bit. It takes a byte in each cycle with `valid && ready`.
module uart_tx #(
    parameter CLOCKS_PER_BIT = 434
) (
    input  wire       clk,
    input  wire       rst,
    input  wire       valid,
    input  wire [7:0] data,
    output wire       ready,
    output wire       tx
);
    localparam WIDTH = $clog2(CLOCKS_PER_BIT);
    localparam [31:0] WHOLE_BIT = CLOCKS_PER_BIT - 1;

    reg [8:0]       inverted;  // so that the line idles high from power-up, before any reset
    reg [WIDTH-1:0] delay;
    reg [3:0]       bits_left;

    assign tx    = !inverted[0];
    assign ready = bits_left == 0 && delay == 0;

    always @(posedge clk) begin
        if (rst) begin
            inverted  <= 0;
            bits_left <= 0;
            delay     <= 0;
        end else if (delay != 0) begin
            delay <= delay - 1'b1;
        end else if (bits_left != 0) begin
            inverted  <= inverted >> 1;
            bits_left <= bits_left - 1'b1;
            delay     <= WHOLE_BIT[WIDTH-1:0];
        end else if (valid) begin
            inverted  <= {~data, 1'b1};
            bits_left <= 9;
            delay     <= WHOLE_BIT[WIDTH-1:0];
        end
    end
endmodule
