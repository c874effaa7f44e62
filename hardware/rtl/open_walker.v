// Names the set bits of a house's map of open cells, one a cycle.
//
// The map is 15 lanes of 16 bits, so that no step searches more than 16. It must hold still from
// `start` until `busy` falls.
module open_walker (
    input  wire         clk,
    input  wire         rst,
    input  wire         start,
    input  wire [239:0] map,
    output wire         busy,
    output wire         valid,
    output wire [7:0]   position
);
    reg [15:0] lanes_left, lane;
    reg [3:0]  lane_number;
    integer    i;

    // Every bit above the lowest set one.
    function [15:0] above_lowest(input [15:0] bits);
        begin
            above_lowest = bits << 1;
            above_lowest = above_lowest | above_lowest << 1;
            above_lowest = above_lowest | above_lowest << 2;
            above_lowest = above_lowest | above_lowest << 4;
            above_lowest = above_lowest | above_lowest << 8;
        end
    endfunction

    function [3:0] lowest(input [15:0] bits);
        reg [15:0] alone;
        begin
            alone  = bits & ~above_lowest(bits);
            lowest = {|(alone & 16'hFF00), |(alone & 16'hF0F0), |(alone & 16'hCCCC), |(alone & 16'hAAAA)};
        end
    endfunction

    wire [15:0] rest = lane & above_lowest(lane);
    wire [3:0]  next_lane = lowest(lanes_left);

    assign valid    = lane != 0;
    assign busy     = valid || lanes_left != 0;
    assign position = {lane_number, lowest(lane)};

    always @(posedge clk) begin
        lane <= rest;
        if (rst) begin
            lane       <= 0;
            lanes_left <= 0;
        end else if (start) begin
            for (i = 0; i < 15; i = i + 1) lanes_left[i] <= map[16*i+:16] != 0;
        end else if (rest == 0 && lanes_left != 0) begin
            lane        <= map[16*next_lane+:16];
            lane_number <= next_lane;
            lanes_left  <= lanes_left & above_lowest(lanes_left);
        end
    end
endmodule
